import { promisify } from 'node:util';
import { createClient } from '../../sdk/index.ts';
import { packagePath } from '../../src/files/package-path.ts';
import { createPlainClient } from '../peers/plain-grpc-client.ts';
import { race, rate } from '../support/race.ts';
import { report } from '../support/report.ts';
import { BENCHMARK_TOKEN, startNeurand, startProcess } from '../support/servers.ts';
import { streamRate } from '../support/stream-rate.ts';

/** The first is the usual size for a gRPC stream, and the second is the plain server's best. */
const PLAIN_MESSAGE_KIB: number[] = [64, 1024];
const CALLS = 100;

async function compareStreams([httpUrl, grpcUrl]: string[], plainAddresses: string[]): Promise<void> {
  const targets = [grpcUrl, httpUrl, ...plainAddresses];
  const [overGrpc, overHttp, ...plainRates] = await race(
    targets.map((target) => (): Promise<number> => streamRate(target)),
  );
  const [usual, best] = PLAIN_MESSAGE_KIB.map((size, index) => ({
    unit: 'MB/s',
    peerName: `plain grpc-js with ${size} KiB messages`,
    peer: plainRates[index],
  }));
  report({ work: 'SDK stream over gRPC, unseeded', ours: overGrpc, ...usual, target: 2 });
  report({ work: 'SDK stream over gRPC, unseeded', ours: overGrpc, ...best });
  report({ work: 'SDK stream over HTTP, unseeded', ours: overHttp, ...usual });
}

function callRate(call: () => Promise<unknown>): Promise<number> {
  const batch = async (): Promise<void> => {
    for (let index = 0; index < CALLS; index++) await call();
  };
  return rate(CALLS, batch, 0.5);
}

async function compareCalls(url: string, plainAddress: string): Promise<void> {
  const client = createClient({ url, token: BENCHMARK_TOKEN });
  const plainClient = createPlainClient(plainAddress);
  const plainCall = promisify(plainClient.GetBytes.bind(plainClient));
  const [unseeded, seeded, peer] = await race([
    (): Promise<number> => callRate(() => client.randomBytes(1024)),
    (): Promise<number> => callRate(() => client.randomBytes(1024, { seed: 'benchmark' })),
    (): Promise<number> => callRate(() => plainCall({ count: 1024 })),
  ]);
  const plain = { unit: 'calls/s', peerName: 'plain grpc-js', peer };
  report({ work: 'client.randomBytes(1024) in a loop', ours: unseeded, ...plain, target: 30 });
  report({ work: 'The same with a seed, one round trip a call', ours: seeded, ...plain });
}

export async function run(): Promise<void> {
  const plainPath = packagePath('dist/benchmarks/peers/plain-grpc-server.js');
  const servers = await Promise.all([
    startNeurand(),
    ...PLAIN_MESSAGE_KIB.map((size) => startProcess(process.execPath, [plainPath, String(1024 * size)], /(.+)/)),
  ]);
  const [urls, ...plainAddresses] = servers.map(({ announced }) => announced);
  try {
    await compareStreams(urls, plainAddresses.flat());
    await compareCalls(urls[1], plainAddresses[0][0]);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
  }
}
