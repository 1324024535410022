import { randomBytes } from 'node:crypto';
import { auditKey } from '../../generator/keys.ts';
import type { Network } from '../../generator/network.ts';

/** The bare network, under a key that no seed reaches and that is never used again. */
export function freshSamples(network: Network, count: number): Uint8Array {
  const samples = new Uint8Array(count);
  network(auditKey(randomBytes(32)))(0n, samples);
  return samples;
}
