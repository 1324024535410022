// `npm run bench -- failover [BYTES] [KILLS]`: a seeded stream through nginx, while its replicas are killed in turn.
import { createHash } from 'node:crypto';
import { createClient } from '../../sdk/index.ts';
import { createGenerator } from '../../src/generator/create-generator.ts';
import { NginxCluster } from '../support/nginx-cluster.ts';

const SEED = 'failover';

export interface Outcome {
  sha256: string;
  /** How often the stream was cut, and went on. */
  resumptions: number;
}

export async function embeddedHash(bytes: number): Promise<string> {
  const generator = await createGenerator({ seed: SEED });
  const hash = createHash('sha256');
  const chunk = Buffer.alloc(2 ** 20);
  for (let left = bytes; left > 0; left -= chunk.length) hash.update(generator.fill(chunk.subarray(0, left)));
  return hash.digest('hex');
}

/** nginx starts on the first replica, and each kill waits for the stream to have moved, so each hits the one in use. */
export async function streamThroughKills(
  cluster: NginxCluster,
  scheme: string,
  bytes: number,
  kills: number,
): Promise<Outcome> {
  const client = createClient({ url: `${scheme}://${cluster.address}`, token: cluster.token, ca: cluster.ca });
  const hash = createHash('sha256');
  let [received, killed, resumptions] = [0, 0, 0];
  let wasCut = false;
  const onRetry = (): void => {
    wasCut = received > 0;
  };
  try {
    for await (const chunk of client.stream({ seed: SEED, bytes, onRetry })) {
      hash.update(chunk);
      received += chunk.length;
      if (wasCut) resumptions++;
      wasCut = false;
      if (killed === kills || resumptions < killed || received < ((killed + 1) * bytes) / (kills + 1)) continue;
      if (killed > 0) await cluster.startReplica((killed - 1) % 2);
      await cluster.killReplica(killed++ % 2);
    }
  } finally {
    client.close();
  }
  return { sha256: hash.digest('hex'), resumptions };
}

export async function run([bytes = '2000000000', kills = '20']: string[]): Promise<void> {
  const expected = await embeddedHash(Number(bytes));
  console.log(`embedded: ${bytes} bytes, SHA-256 ${expected}`);
  for (const scheme of ['grpcs', 'https']) {
    const cluster = new NginxCluster();
    try {
      await cluster.start();
      const { sha256, resumptions } = await streamThroughKills(cluster, scheme, Number(bytes), Number(kills));
      const isMet = sha256 === expected && resumptions >= Number(kills);
      console.log(`${scheme}: resumed ${resumptions} times, SHA-256 ${sha256} (${isMet ? 'met' : 'MISSED'})`);
      if (!isMet) process.exitCode = 1;
    } finally {
      await cluster.stop();
    }
  }
}
