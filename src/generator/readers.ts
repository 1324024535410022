// The two ways in which a network's bytes are served.
import type { SeededStart } from '../core/arguments.ts';
import { NeurandError } from '../core/error.ts';
import { mixInPlatformRandom } from '../core/mix.ts';
import { isBuildingSnapshot } from '../core/snapshot.ts';
import { ByteReader } from './byte-reader.ts';
import { KEY_BYTES, seedKey } from './keys.ts';
import type { Keystream, Network } from './network.ts';

function freshKey(): Uint8Array {
  if (isBuildingSnapshot()) {
    const reason = 'every process started from it would repeat them';
    throw new NeurandError('UNAVAILABLE', `unseeded draws cannot be made while a snapshot is built: ${reason}`);
  }
  return crypto.getRandomValues(new Uint8Array(KEY_BYTES));
}

/** The network under a fresh key, XORed with independent bytes from the platform's CSPRNG. It starts on first use. */
export function createSafeReader(network: Network): ByteReader {
  let keystream: Keystream | undefined;
  // Counted here, and before the bytes are made, so that none is made twice whatever happens to the reader.
  let used = 0n;
  const mixed: Keystream = (_offset, target) => {
    keystream ??= network(freshKey());
    const offset = used;
    used += BigInt(target.length);
    keystream(offset, target);
    mixInPlatformRandom(target);
  };
  return new ByteReader(mixed, true);
}

/** The bare network. */
export function createSeededReader(network: Network, { seed, offset }: SeededStart): ByteReader {
  const reader = new ByteReader(network(seedKey(seed)));
  reader.seek(offset);
  return reader;
}
