// CSPRNG bytes on standard input, of any size: memory must stay flat, time must grow linearly, and all must pass.
import type { AuditReport } from '../../src/audit/index.ts';
import { starredRows } from '../../src/audit/stages/sp800-22/second-level.ts';
import { csprngChunks } from '../support/csprng-chunks.ts';
import { measureProgram } from '../support/measure-program.ts';
import { CLI_PATH } from '../support/programs.ts';

const MEMORY_TARGET_MEGABYTES = 600;

/** Arguments: the sizes in MB, with commas between, and then any options of `neurand audit`. */
export async function run([sizes = '10,100,1000', ...args]: string[]): Promise<void> {
  for (const megabytes of sizes.split(',').map(Number)) {
    const input = csprngChunks(`stream of ${megabytes} MB`, megabytes * 1e6);
    const { stdout, cpuSeconds, wallSeconds, peakMegabytes } = await measureProgram(
      process.execPath,
      [CLI_PATH, 'audit', '-', '--json', ...args],
      { input },
    );
    const { verdict, sp80022 }: AuditReport = JSON.parse(stdout);
    const outcome = peakMegabytes < MEMORY_TARGET_MEGABYTES ? 'met' : 'MISSED';
    console.log(
      `${megabytes} MB: ${verdict}; STS would star ${starredRows(sp80022?.rows ?? [])} rows; ` +
        `${wallSeconds.toFixed(1)} s, ${cpuSeconds.toFixed(1)} s of CPU; peak ${peakMegabytes.toFixed(0)} MB (target ${MEMORY_TARGET_MEGABYTES}: ${outcome})`,
    );
  }
}
