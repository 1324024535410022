// `neurand audit --only sp800-90b` beside NIST's ea_non_iid, in whole-process CPU time. Arguments pick inputs by name.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createHealthTests } from '../../src/battery/sp800-90b/index.ts';
import { median } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { measureProgram, type ProgramRun } from '../support/measure-program.ts';
import { CLI_PATH, isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';

const SAMPLES: number = 1_000_000;
const PEER: string = 'ea_non_iid';
const HEALTH_PASSES: number = 200;

interface Input {
  name: string;
  bits: number;
  /** Turns an ideal byte into a simulated sample. */
  draw(byte: number, index: number, bytes: Uint8Array): number;
  rounds: number;
  target?: number;
  /** The peer refuses constant data, and its time is quadratic in the length of a repeat. */
  oursAlone?: boolean;
}

const INPUTS: Input[] = [
  { name: '1-bit', bits: 1, draw: (byte): number => byte & 1, rounds: 3, target: 1 },
  { name: '1-bit-biased', bits: 1, draw: (byte): number => Number(byte < 205), rounds: 3, target: 1 },
  { name: '8-bit', bits: 8, draw: (byte): number => byte, rounds: 1, target: 3 },
  { name: '8-bit-biased', bits: 8, draw: (byte): number => (byte ** 3) >> 16, rounds: 1, target: 3 },
  { name: '8-bit-constant', bits: 8, draw: (): number => 7, rounds: 1, oursAlone: true },
  { name: '8-bit-periodic', bits: 8, draw: (_, at, bytes): number => bytes[at % 300_000], rounds: 1, oursAlone: true },
];

async function compare({ name, bits, rounds, target, oursAlone }: Input, file: string): Promise<void> {
  const audit = [CLI_PATH, 'audit', file, '--format', 'u8', '--bits', `${bits}`, '--only', 'sp800-90b', '--json'];
  const ours: ProgramRun[] = [];
  const peers: ProgramRun[] = [];
  for (let round = 0; round < rounds; round++) {
    ours.push(await measureProgram(process.execPath, audit));
    if (!oursAlone && isOnPath(PEER)) peers.push(await measureProgram(PEER, ['-vv', file, `${bits}`]));
  }

  const { assessed } = JSON.parse(ours[0].stdout).sp80090b;
  for (const { stdout } of peers) {
    const expected = Number(/Assessed min entropy: (\S+)/.exec(stdout)?.[1]);
    if (!(Math.abs(assessed - expected) < 1e-6)) throw new Error(`${name}: ${assessed}, but ${PEER} gives ${expected}`);
  }
  const work = `${name} (assessed ${assessed.toFixed(3)}, peak ${Math.round(ours[0].peakMegabytes)} MB)`;
  const cpuSeconds = (runs: ProgramRun[]): number => median(runs.map((each) => each.cpuSeconds));
  if (oursAlone) {
    console.log(`${work}: ${cpuSeconds(ours).toFixed(2)} s`);
    return;
  }
  const peer = peers.length > 0 ? cpuSeconds(peers) : undefined;
  report({ work, unit: 's', ours: cpuSeconds(ours), peerName: PEER, peer, lowerIsBetter: true, target });
}

function timeHealthTests({ name, bits }: Input, samples: Uint8Array): void {
  const tests = createHealthTests(2 ** bits);
  const start = performance.now();
  for (let pass = 0; pass < HEALTH_PASSES; pass++) for (const test of tests) test.push(samples);
  const millionsPerSecond = (HEALTH_PASSES * samples.length) / (performance.now() - start) / 1000;
  console.log(`${name}, both health tests alone: ${Math.round(millionsPerSecond)} million samples/s`);
}

export async function run(args: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  try {
    for (const input of INPUTS.filter(({ name }) => args.length === 0 || args.includes(name))) {
      const samples = csprng('for the SP 800-90B benchmark')(SAMPLES).map(input.draw);
      const file = join(folder, `${input.name}.bin`);
      writeFileSync(file, samples);
      await compare(input, file);
      timeHealthTests(input, samples);
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}
