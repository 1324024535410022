// One of SmokeRand's batteries on a model: `npm run bench -- smokerand-battery [BATTERY] [--model M] [--layers N]`.
// `default` reads over 128 GiB, and `express` 64 MiB. SmokeRand prints its own report.
import { spawn } from 'node:child_process';
import { parseArgs } from 'node:util';
import { writeChunks } from '../../src/generator/chunks.ts';
import { loadModel } from '../../src/generator/model.ts';
import { BLOCK_STREAMS } from '../support/block-streams.ts';
import { cutModel } from '../support/cut-model.ts';
import { batteryEnvironment } from '../support/programs.ts';

const PROGRAM = 'smokerand';

export async function run(args: string[]): Promise<void> {
  const options = { model: { type: 'string' }, layers: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const { network } = cutModel(loadModel(values.model), values.layers ? Number(values.layers) : undefined);
  const child = spawn(PROGRAM, [positionals[0] ?? 'default', 'stdin32'], {
    stdio: ['pipe', 'inherit', 'inherit'],
    env: batteryEnvironment(PROGRAM),
  });
  // The stream is endless, so it always ends with a broken pipe.
  await writeChunks(
    BLOCK_STREAMS.plain(network, '0'),
    child.stdin.on('error', () => {}),
  );
}
