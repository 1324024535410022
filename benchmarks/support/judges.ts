// The data that a fresh adversary needs to break a network. Each judge is the product's own attack, with keys that
// training never used, and must win the evidence that fails an audit.
import { StreamingBattery } from '../../src/battery/streaming/index.ts';
import { Distinguisher } from '../../src/distinguisher/distinguisher.ts';
import { PAIR_BYTES } from '../../src/distinguisher/pairs.ts';
import type { Target } from '../../src/distinguisher/targets.ts';
import { seedKey } from '../../src/generator/keys.ts';
import type { Network } from '../../src/generator/network.ts';
import { attack } from '../../src/predictors/attack.ts';
import { DIFFERENCES } from '../../src/predictors/differences/entry.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';

export const FAILING_BITS = 18.5;
const BYTES = { bitsPerSample: 8, alphabetSize: 256, bitOrder: 'msb' } as const;
const MOST_SEARCHES = 64;
const SEARCH_BATCHES = 4096;

export function streamOf(network: Network, seed: string, count: number): Uint8Array {
  const bytes = new Uint8Array(count);
  network(seedKey(Buffer.from(seed)))(0n, bytes);
  return bytes;
}

/**
 * The bytes of fresh pairs on which the neural distinguisher wins. Its search is free, since an attacker can run that under
 * keys of their own, and goes on until every difference has been read on as many pairs as the best one needs.
 */
export function chosenBytesNeeded(target: Target, seed: string): number {
  const distinguisher = new Distinguisher(target, csprng(`judge ${seed}`));
  let pairsNeeded = Number.POSITIVE_INFINITY;
  for (let searches = 0, due = 2; due <= MOST_SEARCHES; due *= 2) {
    for (; searches < due; searches++) distinguisher.search(SEARCH_BATCHES);
    const { bits, pairs } = distinguisher.bet(64 * due);
    pairsNeeded = bits > FAILING_BITS ? (FAILING_BITS * pairs) / bits : Number.POSITIVE_INFINITY;
    const pairsEach = (searches * (SEARCH_BATCHES / 2) * 1024) / target.differences.length;
    if (pairsEach >= pairsNeeded) break;
  }
  return pairsNeeded * PAIR_BYTES;
}

/** The `differences` predictor's evidence on a stream, in bits, at the audit's standard effort. */
export async function differencesBits(bytes: Uint8Array): Promise<number> {
  const budget = { ...DIFFERENCES.budget('standard', BYTES), learnSamples: bytes.length, testSamples: bytes.length };
  return (await attack(DIFFERENCES, bytes, { shape: BYTES, budget })).evidenceBits;
}

/** The strongest streaming test's evidence on a stream, in bits. */
export function streamingBits(bytes: Uint8Array): number {
  const battery = new StreamingBattery(BYTES);
  battery.push(bytes);
  return Math.max(...battery.looks().map(({ evidence }) => evidence)) / Math.LN2;
}

/** The least of the three judges. A stream is tried at the distinguisher's size, and shortened for as long as it fails. */
export async function bytesNeeded(target: Target, seed: string): Promise<{ bytes: number; judge: string }> {
  const best = { bytes: chosenBytesNeeded(target, seed), judge: 'distinguisher' };
  for (const [judge, bitsOn] of Object.entries({ differences: differencesBits, 'streaming tests': streamingBits })) {
    let bytes = Math.floor(Math.min(best.bytes, 2 ** 25) / Math.SQRT2);
    for (; bytes >= 1024; bytes = Math.floor(bytes / Math.SQRT2)) {
      if ((await bitsOn(streamOf(target.network, `judge ${seed}`, bytes))) < FAILING_BITS) break;
      Object.assign(best, { bytes, judge });
    }
  }
  return best;
}
