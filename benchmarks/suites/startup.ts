import { once } from 'node:events';
import { get } from 'node:http';
import { packagePath } from '../../src/package-path.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';
import { BENCHMARK_TOKEN, startNeurand, startProcess } from '../support/servers.ts';

async function timeToFirstByte(): Promise<number> {
  const start = performance.now();
  const server = await startNeurand();
  const headers = { authorization: `Bearer ${BENCHMARK_TOKEN}` };
  const [response] = await once(get(`${server.announced[0]}/v1/bytes?count=1`, { headers }), 'response');
  await once(response, 'data');
  const elapsed = performance.now() - start;
  await server.stop();
  return elapsed;
}

async function timeToLoadLibraries(): Promise<number> {
  const start = performance.now();
  const bare = await startProcess(process.execPath, [packagePath('dist/benchmarks/peers/bare-process.js')], /loaded/);
  const elapsed = performance.now() - start;
  await bare.stop();
  return elapsed;
}

export async function run(): Promise<void> {
  const [ours, peer] = await race([timeToFirstByte, timeToLoadLibraries]);
  const peerName = 'Node loading grpc-js and Hono';
  report({ work: 'Start to first byte', unit: 'ms', ours, peerName, peer, lowerIsBetter: true, target: 1 / 3 });
}
