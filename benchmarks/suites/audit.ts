// SP 800-22 through the command line: its CPU time beside Fast NIST STS, and what a second worker gains.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { median } from '../../src/math/numbers.ts';
import { csprngChunks } from '../support/csprng-chunks.ts';
import { measureProgram, type ProgramRun } from '../support/measure-program.ts';
import { CLI_PATH, isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';

const PEER = 'fast-nist-sts';
const SEQUENCE_BITS = 1_000_000;

async function runOurs(file: string, sequences: number, workers: number, cores: string): Promise<ProgramRun> {
  const args = [CLI_PATH, 'audit', file, '--only', 'sp800-22', '--json', '--workers', String(workers)];
  const result = await measureProgram('taskset', ['--cpu-list', cores, process.execPath, ...args]);
  if (JSON.parse(result.stdout).sp80022.sequences !== sequences) throw new Error('The audit missed some sequences');
  return result;
}

/** The peer reads its templates from the working folder, and writes its results there. */
function runPeer(file: string, sequences: number): Promise<ProgramRun> {
  const home = dirname(realpathSync(execFileSync('which', [PEER], { encoding: 'utf8' }).trim()));
  const cwd = dirname(file);
  for (const folder of ['templates', 'experiments']) {
    cpSync(join(home, folder), join(cwd, folder), { recursive: true });
  }
  const tests = ['-tests', '1'.repeat(15), '-defaultpar'];
  const input = ['-file', file, '-binary', '-streams', String(sequences)];
  return measureProgram(PEER, [String(SEQUENCE_BITS), '-fast', ...input, ...tests, '-fileoutput'], { cwd });
}

function middle(runs: ProgramRun[], measure: 'cpuSeconds' | 'wallSeconds'): number {
  return median(runs.map((result) => result[measure]));
}

/** Arguments: the number of sequences, the number of rounds, and `alone` to leave out the peer. */
export async function run(args: string[]): Promise<void> {
  const [sequences = 100, rounds = 5] = args.map(Number);
  const hasPeerRow = args[2] !== 'alone';
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  const file = join(folder, 'capture.bin');
  const [oneCore, oneWorker, twoWorkers, peerRuns]: ProgramRun[][] = [[], [], [], []];
  try {
    await writeFile(file, csprngChunks('audit', (sequences * SEQUENCE_BITS) / 8));
    for (let round = 0; round < rounds; round++) {
      oneCore.push(await runOurs(file, sequences, 1, '0'));
      oneWorker.push(await runOurs(file, sequences, 1, '0,1'));
      twoWorkers.push(await runOurs(file, sequences, 2, '0,1'));
      if (hasPeerRow && isOnPath(PEER)) peerRuns.push(await runPeer(file, sequences));
    }
  } finally {
    rmSync(folder, { recursive: true });
  }

  const work = `SP 800-22 on ${sequences} x 10^6 bits, 2 workers`;
  const shared = { unit: 's', lowerIsBetter: true };
  if (hasPeerRow) {
    const times = {
      ours: middle(twoWorkers, 'cpuSeconds'),
      peer: isOnPath(PEER) ? middle(peerRuns, 'cpuSeconds') : undefined,
    };
    report({ ...shared, ...times, work: `${work}, CPU`, peerName: PEER, target: 2 });
  }
  // Given a second core, one worker still gains from it: the reading thread and the compiler run there.
  for (const [peerName, runs] of Object.entries({ '1 worker on 1 core': oneCore, '1 worker on 2 cores': oneWorker })) {
    const times = { ours: middle(twoWorkers, 'wallSeconds'), peer: middle(runs, 'wallSeconds') };
    report({ ...shared, ...times, work: `${work}, wall`, peerName, target: 1.8 });
  }
}
