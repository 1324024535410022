// The default audit of a long pipe beside PractRand, on the same bytes: the cost of each GiB past the second, what a
// second core gains, and the peak memory. It needs Linux, whose /proc tells the cost of a program while it runs.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { writeChunks } from '../../src/generator/chunks.ts';
import { csprngChunks } from '../support/csprng-chunks.ts';
import { batteryEnvironment, CLI_PATH, isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';

const GIBIBYTE: number = 2 ** 30;
/** More than either program reads ahead, so that the timed stretch holds the reports at its doublings, and no other. */
const LEAD_BYTES: number = 2 ** 27;
const TICKS_PER_SECOND = 100;
const MEMORY_TARGET_MEGABYTES = 600;
const PEER = 'RNG_test';

interface Cost {
  /** For each GiB. */
  cpuSeconds: number;
  wallSeconds: number;
  peakMegabytes: number;
}

function cpuSecondsOf(pid: number): number {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ').slice(11, 13);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

/** Zero once the program has ended. */
function peakMegabytesOf(pid: number): number {
  return (Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1] ?? 0) * 1024) / 1e6;
}

/** This process makes the bytes, and shares the same cores. */
async function costOf([program, ...args]: string[], cores: string, gibibytes: number): Promise<Cost> {
  execFileSync('taskset', ['--all-tasks', '--cpu-list', '--pid', cores, String(process.pid)]);
  const env = program === PEER ? batteryEnvironment(PEER) : process.env;
  const child = spawn(program, args, { stdio: ['pipe', 'ignore', 'ignore'], env });
  const [pid, exited] = [child.pid as number, once(child, 'exit')];
  let peakMegabytes = 0;
  const watch = setInterval(() => {
    peakMegabytes = Math.max(peakMegabytes, peakMegabytesOf(pid));
  }, 100);
  child.on('exit', () => clearInterval(watch));
  const clocks = (): number[] => [cpuSecondsOf(pid), performance.now() / 1000];

  let spent: number[] = [];
  function* bytes(): Generator<Uint8Array> {
    yield* csprngChunks('opening', 2 * GIBIBYTE + LEAD_BYTES);
    const before = clocks();
    yield* csprngChunks('timed', (gibibytes - 2) * GIBIBYTE);
    spent = clocks().map((time, index) => (time - before[index]) / (gibibytes - 2));
  }
  await writeChunks(bytes(), child.stdin);
  child.stdin.end();
  const [code] = await exited;
  if (spent.length === 0 || (program !== PEER && code !== 0)) throw new Error(`${program} stopped with code ${code}`);
  return { cpuSeconds: spent[0], wallSeconds: spent[1], peakMegabytes };
}

/** Arguments: where the timed stretch ends, in GiB, and `cpu` to leave out the run on one core. */
export async function run([end = '4', only]: string[]): Promise<void> {
  const gibibytes = Number(end);
  const audit = [process.execPath, CLI_PATH, 'audit', '-'];
  const ours = await costOf(audit, '0,1', gibibytes);
  const peer = isOnPath(PEER) ? await costOf([PEER, 'stdin', '-tlmin', '2GB'], '0,1', gibibytes) : undefined;
  const work = `Default audit of a pipe, each GiB from 2 to ${gibibytes}`;
  const times = { unit: 's', lowerIsBetter: true };
  report({ ...times, work: `${work}, CPU`, ours: ours.cpuSeconds, peerName: PEER, peer: peer?.cpuSeconds, target: 2 });
  const outcome = ours.peakMegabytes < MEMORY_TARGET_MEGABYTES ? 'met' : 'MISSED';
  console.log(`Peak memory: ${ours.peakMegabytes.toFixed(0)} MB (target ${MEMORY_TARGET_MEGABYTES}: ${outcome})`);
  if (only === 'cpu') return;
  const { wallSeconds } = await costOf(audit, '0', gibibytes);
  report({
    ...times,
    work: `${work}, wall`,
    ours: ours.wallSeconds,
    peerName: 'one core',
    peer: wallSeconds,
    target: 1.8,
  });
}
