// What some clients cost the others: memory under stalled readers, and latency beside greedy streams.
import { execFile } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { createClient } from '../../sdk/index.ts';
import { isOnPath } from '../support/programs.ts';
import { BENCHMARK_TOKEN, startNeurand } from '../support/servers.ts';

const STALLED_READERS = 200;
const AUTHORIZATION: string = `Bearer ${BENCHMARK_TOKEN}`;

async function withServer(measure: (urls: string[]) => Promise<void>): Promise<void> {
  const server = await startNeurand(['--drain-timeout', '0']);
  await measure(server.announced).finally(server.stop);
}

async function readMetrics(httpUrl: string): Promise<(name: string) => number> {
  const text = await (await fetch(`${httpUrl}/metrics`, { headers: { authorization: AUTHORIZATION } })).text();
  return (name) => Number(new RegExp(`^${name}\\S* (.*)`, 'm').exec(text)?.[1]);
}

async function stall(httpUrl: string, url: string): Promise<void> {
  const client = createClient({ url, token: BENCHMARK_TOKEN });
  const readers = Array.from({ length: STALLED_READERS }, () => client.stream());
  for (const reader of readers) await reader.next();
  let mostBytes = 0;
  for (let served = 0, earlier = -1; served !== earlier; await sleep(250)) {
    const metric = await readMetrics(httpUrl);
    [earlier, served] = [served, metric('neurand_bytes_total')];
    mostBytes = Math.max(mostBytes, metric('process_resident_memory_bytes'));
  }
  console.log(
    `${readers.length} stalled readers over ${new URL(url).protocol} ${Math.round(mostBytes / 1e6)} MB at most`,
  );
  client.close();
}

async function latencyBeside(httpUrl: string, streamCount: number, model: string): Promise<void> {
  const client = createClient({ url: httpUrl, token: BENCHMARK_TOKEN });
  const reading = Promise.allSettled(
    Array.from({ length: streamCount }, async () => {
      for await (const _chunk of client.stream({ model }));
    }),
  );
  const flags = ['-t1', '-c1', '-d2s', '--latency', '-H', `authorization: ${AUTHORIZATION}`];
  const { stdout } = await promisify(execFile)('wrk', [...flags, `${httpUrl}/v1/bytes?count=1024`]);
  client.close();
  await reading;
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`requests failed:\n${stdout}`);
  const [median, tail] = [50, 99].map(
    (share) => new RegExp(`${share}%\\s+(\\d\\S+)`).exec(stdout.slice(stdout.indexOf('Distribution')))?.[1],
  );
  console.log(`1 KiB beside ${streamCount} greedy streams of ${model}: median ${median}, 99th percentile ${tail}`);
}

/** The argument is the slow model. */
export async function run([slowModel = 'ppo-v1']: string[]): Promise<void> {
  for (const protocol of [0, 1]) await withServer((urls) => stall(urls[0], urls[protocol]));
  if (!isOnPath('wrk')) return console.log('Latency: wrk is not on PATH');
  await withServer(async ([httpUrl]) => {
    for (const streamCount of [0, 1, 50]) await latencyBeside(httpUrl, streamCount, 'gan-v1');
    await latencyBeside(httpUrl, 50, slowModel);
  });
}
