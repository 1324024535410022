// `neurand assess` beside NIST's ea_iid and ea_restart, in whole-process CPU time on 10^6 simulated samples. It also holds
// their statistics equal. Arguments pick from `iid`, `failing` and `restart`, which take one to three minutes each.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { AssessmentReport } from '../../src/assess/index.ts';
import { sum } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { measureProgram, type ProgramRun } from '../support/measure-program.ts';
import { CLI_PATH, isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';

const SAMPLES: number = 1_000_000;
const MOST_SECONDS_TO_FAIL: number = 30;
/** How many shuffles a file needs is a matter of luck, for both programs, so the times of several are added. */
const GOOD_WIDTHS: number[] = [8, 8, 4, 1];

/** Each copies a little of an ideal source's past, so that a different test is the one to notice. */
const FAULTS: Record<string, (samples: Uint8Array) => void> = {
  'neighbours that repeat': copying({ every: 100, length: 1, lag: () => 1 }),
  'an echo at lag 16': copying({ every: 1001, length: 1, lag: () => 16 }),
  'values that come back too soon': copying({ every: 301, length: 1, lag: (index) => 3 + (index % 5) }),
  'triples that come back later': copying({ every: 101, length: 3, lag: (index) => 100 + (index % 797) }),
};

function copying({
  every,
  length,
  lag,
}: {
  every: number;
  length: number;
  lag(index: number): number;
}): (samples: Uint8Array) => void {
  return (samples) => {
    for (let index = 1000; index < samples.length; index += every) {
      samples.copyWithin(index, index - lag(index), index - lag(index) + length);
    }
  };
}

function writeSamples(folder: string, name: string, bits: number, damage?: (samples: Uint8Array) => void): string {
  const samples = csprng(`for the assessment's benchmark: ${name}`)(SAMPLES).map((byte) => byte >> (8 - bits));
  damage?.(samples);
  writeFileSync(join(folder, name), samples);
  return join(folder, name);
}

async function assess(file: string, bits: number, ...flags: string[]): Promise<AssessmentReport & { seconds: number }> {
  const { stdout, cpuSeconds } = await measureProgram(process.execPath, [
    CLI_PATH,
    'assess',
    file,
    '--bits',
    `${bits}`,
    '--json',
    ...flags,
  ]);
  return { ...JSON.parse(stdout), seconds: cpuSeconds };
}

/** On one thread, so that no time goes to threads that wait. */
async function runPeer(program: string, args: string[]): Promise<ProgramRun | undefined> {
  return isOnPath(program) ? measureProgram('env', ['OMP_NUM_THREADS=1', program, '-vvv', ...args]) : undefined;
}

function checkEqual(ours: unknown[], peer: ProgramRun | undefined, pattern: RegExp): void {
  if (!peer) return;
  const theirs = Array.from(peer.stdout.matchAll(pattern), (match) => Number(match[1]));
  if (ours.length !== theirs.length || ours.some((value, index) => !(Math.abs(Number(value) - theirs[index]) < 1e-6))) {
    throw new Error(`${ours}, but NIST's program gives ${theirs}`);
  }
}

function compare(work: string, ours: number, peerName: string, peer: number | undefined, target?: number): void {
  report({ work, unit: 's', ours, peerName, peer, lowerIsBetter: true, target });
}

async function timeGoodData(folder: string): Promise<void> {
  const times: { ours: number; peer: number }[] = [];
  for (const [index, bits] of GOOD_WIDTHS.entries()) {
    const file = writeSamples(folder, `good ${index}`, bits);
    const { iid, seconds } = await assess(file, bits, '--iid', '--no-predictors');
    const peer = await runPeer('ea_iid', [file, `${bits}`]);
    const { independence, goodnessOfFit, longestRepeat, permutation = [] } = iid?.sequence ?? {};
    const statistics = [independence?.statistic, goodnessOfFit?.statistic, longestRepeat?.length];
    checkEqual(
      [...statistics, ...permutation.map(({ value }) => value)],
      peer,
      /(?:: T|: W|Unpermuted result \S+) = (\S+)/g,
    );
    compare(
      `  file ${index + 1}, ${bits}-bit, ${iid?.passed ? 'passed' : 'failed'}`,
      seconds,
      'ea_iid',
      peer?.cpuSeconds,
    );
    times.push({ ours: seconds, peer: peer?.cpuSeconds ?? 0 });
  }
  const [ours, peer] = (['ours', 'peer'] as const).map((side) => sum(times.map((time) => time[side])));
  compare('IID track on good data, all files', ours, 'ea_iid', peer || undefined, 3);
}

/** With the predictors and the non-IID estimates that a failure brings. NIST's program can take hours here. */
async function timeFailingData(folder: string): Promise<void> {
  for (const [name, damage] of Object.entries(FAULTS)) {
    const { iid, seconds } = await assess(writeSamples(folder, name, 8, damage), 8, '--iid');
    const outcome = iid?.passed === false && seconds < MOST_SECONDS_TO_FAIL ? 'met' : 'MISSED';
    console.log(
      `IID track on ${name}: ${seconds.toFixed(1)} s (target ${MOST_SECONDS_TO_FAIL} s: ${outcome}); ${iid?.reason}`,
    );
  }
}

/** Ours also assesses the samples in sequence, which ea_restart leaves to another program. */
async function timeRestarts(folder: string): Promise<void> {
  const [file, restarts] = ['sequence', 'restarts'].map((name) => writeSamples(folder, name, 8));
  const flags = ['--claim', '7', '--restarts', restarts];
  const { restart, initial, seconds } = await assess(file, 8, ...flags, '--no-predictors');
  const peer = await runPeer('ea_restart', [restarts, '8', `${initial}`]);
  checkEqual([restart?.rows?.estimate, restart?.columns?.estimate], peer, /^H_[rc]: (\S+)/gm);
  compare('Restart test', seconds, 'ea_restart', peer?.cpuSeconds, 5);
  compare('  with the predictors', (await assess(file, 8, ...flags)).seconds, 'ea_restart', peer?.cpuSeconds);
}

const PARTS: Record<string, (folder: string) => Promise<void>> = {
  iid: timeGoodData,
  failing: timeFailingData,
  restart: timeRestarts,
};

export async function run(args: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  try {
    for (const [name, time] of Object.entries(PARTS)) if (args.length === 0 || args.includes(name)) await time(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
