// `monitor`: how soon `neurand monitor` raises its alarm when a fault is switched on in a simulated device, at 1 MB/s.
// `monitor soak [MINUTES] [MB/S]`: its memory and CPU time on a sound source.
import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { sum } from '../../src/math/numbers.ts';
import type { Alarm } from '../../src/monitor/status.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { CLI_PATH } from '../support/programs.ts';

const RATE = 1_000_000;
const HEALTHY_SECONDS = 3;
const GIVE_UP_SECONDS = 12;
const WRITE_EVERY_MS = 10;
const PERIODS = 6;

interface Device {
  source: string;
  bits: number;
  /** Somewhat below what `neurand audit` credits it with. Left out for a device whose samples are uniform. */
  claim?: number;
  /** The same device with too little noise. Without it, the low half of the bits go dead. */
  weakened?: string;
}

interface Fault {
  name: string;
  targetSeconds: number;
  /** Spoils the samples in place. */
  spoil(samples: Uint8Array, device: Device): void;
}

const DEVICES: Device[] = [
  { source: 'laser-chaos', bits: 8, claim: 3 },
  { source: 'laser-heterodyne', bits: 4, claim: 3 },
  { source: 'homodyne-raw', bits: 8, claim: 3.5 },
  { source: 'ring-oscillators:jitter=0.03', bits: 1, claim: 0.7, weakened: 'ring-oscillators:jitter=0.003' },
  { source: 'csprng', bits: 8 },
];

function repeatEvery(period: number): Fault['spoil'] {
  return (samples) => {
    for (let index = period; index < samples.length; index++) samples[index] = samples[index - period];
  };
}

const FAULTS: Fault[] = [
  { name: 'stuck', targetSeconds: 1, spoil: repeatEvery(1) },
  { name: 'loop of 4,096', targetSeconds: 10, spoil: repeatEvery(4096) },
  { name: 'loop of 1,000,000', targetSeconds: 10, spoil: repeatEvery(1_000_000) },
  {
    name: 'less noise',
    targetSeconds: 10,
    spoil(samples, { bits, weakened }): void {
      if (weakened) samples.set(generateSamples(weakened, samples.length).samples);
      else samples.set(samples.map((sample) => (sample >> (bits / 2)) << (bits / 2)));
    },
  },
  {
    name: 'each sample twice',
    targetSeconds: 10,
    spoil: (samples): void => samples.set(samples.map((_, index) => samples[index & ~1])),
  },
];

async function withMonitor<Result>(
  args: string[],
  work: (child: ChildProcessWithoutNullStreams) => Promise<Result>,
): Promise<Result> {
  const dataDir = mkdtempSync(join(tmpdir(), 'neurand-'));
  const child = spawn(process.execPath, [CLI_PATH, 'monitor', '-', '--json', '--data-dir', dataDir, ...args]);
  const closed = once(child, 'close');
  child.stdin.on('error', () => {});
  child.stderr.on('data', (text) => /^neurand:|restarted/m.test(text) && process.stderr.write(text));
  try {
    return await work(child);
  } finally {
    child.kill();
    await closed;
    rmSync(dataDir, { recursive: true });
  }
}

/** Writes `rate` bytes a second for that long, or until the monitor exits. Resolves to how many it wrote. */
async function feed(
  { stdin }: ChildProcessWithoutNullStreams,
  rate: number,
  seconds: number,
  read: (count: number) => Uint8Array,
): Promise<number> {
  const startedAt = performance.now();
  let written = 0;
  for (let elapsed = 0; elapsed < seconds && stdin.writable; await sleep(WRITE_EVERY_MS)) {
    elapsed = Math.min(seconds, (performance.now() - startedAt) / 1000);
    const count = Math.min(Math.round(rate * elapsed) - written, rate / 4);
    written += count;
    await new Promise((done) => stdin.write(read(count), done));
  }
  return written;
}

async function timeAlarm(device: Device, healthy: Uint8Array, fault: Fault): Promise<string> {
  const samples = healthy.slice();
  fault.spoil(samples.subarray(RATE * HEALTHY_SECONDS), device);
  const args = ['--format', 'u8', '--bits', `${device.bits}`, ...(device.claim ? ['--claim', `${device.claim}`] : [])];
  return withMonitor(args, async (child) => {
    let [position, faultAt] = [0, Number.POSITIVE_INFINITY];
    function read(count: number): Uint8Array {
      position += count;
      if (position > RATE * HEALTHY_SECONDS) faultAt = Math.min(faultAt, Date.now());
      return samples.subarray(position - count, position);
    }
    const firstLine = once(createInterface({ input: child.stdout }), 'line');
    const [line] = await Promise.race([
      firstLine,
      feed(child, RATE, HEALTHY_SECONDS + GIVE_UP_SECONDS, read).then(() => []),
    ]);
    if (!line) return 'NO ALARM';
    const { time, check }: Alarm = JSON.parse(line);
    const seconds = (Date.parse(time) - faultAt) / 1000;
    if (seconds < 0) return `ALARM BEFORE THE FAULT, by ${check}`;
    return `${seconds.toFixed(2)} s, by ${check} (target ${fault.targetSeconds} s: ${seconds <= fault.targetSeconds ? 'met' : 'MISSED'})`;
  });
}

/** Of the monitor and its attackers' process. */
function usageOf(pid: number | undefined, field: 'rss' | 'cputimes'): number[] {
  const listed = execFileSync('ps', ['-o', `${field}=`, '-p', `${pid}`, '--ppid', `${pid}`], { encoding: 'utf8' });
  return listed.trim().split(/\s+/).map(Number);
}

async function soak(minutes: number, rate: number): Promise<void> {
  const read = csprng('soak');
  await withMonitor([], async (child) => {
    child.stdout.on('data', (text) => String(text).includes('"event":"alarm"') && console.log(`ALARM: ${text}`));
    for (let period = 1; period <= PERIODS; period++) {
      const seconds = (60 * minutes) / PERIODS;
      let peaks = [0, 0];
      const timer = setInterval(() => {
        peaks = usageOf(child.pid, 'rss').map((kibibytes, index) =>
          Math.max(peaks[index] ?? 0, (kibibytes * 1024) / 1e6),
        );
      }, 1000);
      const written = await feed(child, rate, seconds, read).finally(() => clearInterval(timer));
      const [own, attackers] = peaks.map((megabytes) => megabytes.toFixed(0));
      const cpu = `${sum(usageOf(child.pid, 'cputimes'))} CPU s so far`;
      console.log(
        `To second ${period * seconds}: ${(written / seconds / 1e6).toFixed(1)} MB/s, peaks of ${own} MB and ${attackers} MB in the attackers, ${cpu}`,
      );
    }
  });
}

export async function run([mode, minutes = '60', megabytes = '1']: string[]): Promise<void> {
  if (mode === 'soak') return soak(Number(minutes), 1e6 * Number(megabytes));
  for (const device of DEVICES.filter(({ source }) => mode === undefined || source.startsWith(mode))) {
    const healthy = generateSamples(device.source, RATE * (HEALTHY_SECONDS + GIVE_UP_SECONDS)).samples as Uint8Array;
    console.log(`${device.source}, ${device.claim ? `with a claim of ${device.claim}` : 'uniform'}`);
    for (const fault of FAULTS) console.log(`  ${fault.name}: ${await timeAlarm(device, healthy, fault)}`);
  }
}
