// The two ways in which a network's bytes are served.
import { randomBytes } from 'node:crypto';
import type { SeededStart } from '../core/arguments.ts';
import { mixInPlatformRandom } from '../core/mix.ts';
import { ByteReader } from './byte-reader.ts';
import { KEY_BYTES, seedKey } from './keys.ts';
import type { Network } from './network.ts';

/** The network under a fresh key, XORed with independent bytes from the platform's CSPRNG. */
export function createSafeReader(network: Network): ByteReader {
  const keystream = network(randomBytes(KEY_BYTES));
  return new ByteReader((offset, target) => {
    keystream(offset, target);
    mixInPlatformRandom(target);
  });
}

/** The bare network. */
export function createSeededReader(network: Network, { seed, offset }: SeededStart): ByteReader {
  const reader = new ByteReader(network(seedKey(seed)));
  reader.seek(offset);
  return reader;
}
