// Prints the MB/s of a stream from a neurand URL, or from a plain server's address. It is a process of its own,
// since a client would otherwise pay to collect the buffers of the one before it.
import { createClient } from '../../sdk/index.ts';
import { createPlainClient } from '../peers/plain-grpc-client.ts';
import { BENCHMARK_TOKEN } from './servers.ts';

const WARM_UP_BYTES: number = 2 ** 28;

const [target, timedBytes]: string[] = process.argv.slice(2);
const client: ReturnType<typeof createClient | typeof createPlainClient> = target.includes('://')
  ? createClient({ url: target, token: BENCHMARK_TOKEN })
  : createPlainClient(target);

async function streamRate(bytes: number): Promise<number> {
  const start = performance.now();
  const chunks = 'stream' in client ? client.stream({ bytes }) : client.StreamBytes({ count: bytes });
  let received = 0;
  for await (const chunk of chunks) received += (chunk.data ?? chunk).length;
  return received / 1000 / (performance.now() - start);
}

await streamRate(WARM_UP_BYTES);
console.log(String(await streamRate(Number(timedBytes))));
client.close();
