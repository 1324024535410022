// What the guard costs a server's clients: `guard [stream|latency]`. Servers run one at a time, since an idle server's
// guard would slow the other down too.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { loadModel } from '../../src/generator/model.ts';
import { prepareDataDir } from '../../src/guard/data-dir.ts';
import { isOnPath } from '../support/programs.ts';
import { report } from '../support/report.ts';
import { BENCHMARK_TOKEN, startNeurand } from '../support/servers.ts';
import { streamRate } from '../support/stream-rate.ts';

/** Long enough to hold several of the adversary's rounds, and the rests between them. */
const STREAM_BYTES = 6e9;
const WARM_UP_MS = 1000;
const AUTHORIZATION = `Bearer ${BENCHMARK_TOKEN}`;
const CONNECTIONS: number[] = [1, 16];

async function withServer<Result>(
  { args = [], owesAudit }: { args?: string[]; owesAudit?: boolean },
  measure: (httpUrl: string, grpcUrl: string) => Promise<Result>,
): Promise<Result> {
  const dataDir = mkdtempSync(join(tmpdir(), 'neurand-'));
  const { nightly } = await prepareDataDir(dataDir);
  if (owesAudit) writeFileSync(join(nightly, loadModel().info.weightsSha256), new Date(0).toISOString());
  const server = await startNeurand(['--data-dir', dataDir, ...args]);
  try {
    return await measure(server.announced[0], server.announced[1]);
  } finally {
    await server.stop();
    rmSync(dataDir, { recursive: true });
  }
}

async function compareStreams(): Promise<void> {
  const totals = { on: 0, off: 0 };
  // In this order a steady drift of the machine cancels out.
  const order = ['off', 'on', 'on', 'off', 'on', 'off', 'off', 'on'] as const;
  for (const guard of order) {
    const args = guard === 'off' ? ['--guard-cpu', '0'] : [];
    const rate = await withServer({ args }, (_httpUrl, grpcUrl) => streamRate(grpcUrl, STREAM_BYTES));
    console.log(`  adversary ${guard}: ${rate.toFixed(0)} MB/s`);
    totals[guard] += rate;
  }
  const [ours, peer] = [totals.on, totals.off].map((total) => total / (order.length / 2));
  report({ work: 'SDK stream over gRPC', unit: 'MB/s', ours, peerName: 'with no adversary', peer, target: 0.9 });
}

/** The 99th percentile in milliseconds, for each number of connections. */
async function tailLatencies(httpUrl: string): Promise<number[]> {
  const wrk = (...args: string[]): Promise<{ stdout: string }> =>
    promisify(execFile)('wrk', [
      '-t1',
      '-H',
      `authorization: ${AUTHORIZATION}`,
      ...args,
      `${httpUrl}/v1/bytes?count=1024`,
    ]);
  await wrk('-c16', '-d2s');
  const latencies: number[] = [];
  for (const connections of CONNECTIONS) {
    const { stdout } = await wrk(`-c${connections}`, '-d4s', '--latency');
    const [, value, unit] = /99%\s+([\d.]+)(us|ms|s)/.exec(stdout) ?? [];
    if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`requests failed:\n${stdout}`);
    latencies.push(Number(value) * ({ us: 1e-3, ms: 1 }[unit] ?? 1e3));
  }
  return latencies;
}

async function tailLatenciesInAudit(httpUrl: string): Promise<number[]> {
  await sleep(WARM_UP_MS);
  const latencies = await tailLatencies(httpUrl);
  const { status } = await fetch(`${httpUrl}/v1/self-test`, {
    method: 'POST',
    headers: { authorization: AUTHORIZATION },
  });
  if (status !== 429) throw new Error('the audit was not running at the end of the measurement');
  return latencies;
}

async function compareLatencies(): Promise<void> {
  if (!isOnPath('wrk')) return console.log('HTTP, 1 KiB: wrk is not on PATH');
  const unguarded = (): Promise<number[]> => withServer({ args: ['--guard-cpu', '0'] }, tailLatencies);
  const before = await unguarded();
  const watching = await withServer({}, tailLatencies);
  const phases = {
    reading: await withServer({ owesAudit: true }, tailLatenciesInAudit),
    // A short input brings the audit to its predictors at once.
    predictors: await withServer({ args: ['--audit-size', '1MB'], owesAudit: true }, tailLatenciesInAudit),
  };
  const after = await unguarded();
  CONNECTIONS.forEach((connections, index) => {
    const requests = `HTTP, 1 KiB, wrk -c${connections}, 99th percentile`;
    console.log(`${requests} with no audit and no adversary: ${before[index]} ms before, ${after[index]} ms after`);
    console.log(`${requests} with the adversary and no audit: ${watching[index]} ms`);
    // Noise only adds to a tail, so the quieter run is the harder baseline.
    const baseline = { peerName: 'the quieter idle run', peer: Math.min(before[index], after[index]), target: 1 / 3 };
    for (const [phase, during] of Object.entries(phases)) {
      const work = `${requests} during an audit's ${phase}`;
      report({ work, unit: 'ms', ours: during[index], lowerIsBetter: true, ...baseline });
    }
  });
}

export async function run([only]: string[]): Promise<void> {
  if (only !== 'latency') await compareStreams();
  if (only !== 'stream') await compareLatencies();
}
