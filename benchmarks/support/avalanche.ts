// The strict avalanche criterion: a change to one bit of the counter must flip each bit of the block half of the time.
import { createHash } from 'node:crypto';
import { auditKey } from '../../src/generator/keys.ts';
import type { Keystream, Network } from '../../src/generator/network.ts';
import { BLOCK_BYTES, COUNTER_BITS } from './block-streams.ts';

const KEYS = 4;
const BLOCK_BITS: number = 8 * BLOCK_BYTES;
/** Blocks are read in short runs from scattered counters. */
const RUN_BLOCKS = 256;
/** A perfect generator fails with at most this probability. */
const FALSE_ALARM_BUDGET = 1e-4;

export interface Avalanche {
  isBroken: boolean;
  /** The largest distance of a flip rate from one half. */
  worstBias: number;
  /** The distance from which a bias counts. */
  threshold: number;
}

/** Random, with `bit` clear. Adding 2^bit flips just that bit, but for the carries that low bits make within a run. */
function runStarts(bit: number, count: number): BigUint64Array {
  const noise = createHash('shake256', { outputLength: 8 * count })
    .update(`avalanche ${bit}`)
    .digest();
  const mask = (2n ** BigInt(COUNTER_BITS) - BigInt(2 * RUN_BLOCKS)) & ~(1n << BigInt(bit));
  return new BigUint64Array(new Uint8Array(noise).buffer).map((start) => start & mask);
}

/** How often each bit of the block flips when 2^bit is added to the counter. */
function flipCounts(keystream: Keystream, bit: number, pairs: number): Int32Array {
  const [before, after] = [0, 1].map(() => new Uint8Array(RUN_BLOCKS * BLOCK_BYTES));
  // Counting whole bytes first is eight times less work.
  const differences = new Int32Array(BLOCK_BYTES * 256);
  for (const start of runStarts(bit, pairs / RUN_BLOCKS)) {
    keystream(BigInt(BLOCK_BYTES) * start, before);
    keystream(BigInt(BLOCK_BYTES) * (start + (1n << BigInt(bit))), after);
    for (let at = 0; at < before.length; at++) differences[256 * (at % BLOCK_BYTES) + (before[at] ^ after[at])]++;
  }
  const flips = new Int32Array(BLOCK_BITS);
  for (const [cell, count] of differences.entries()) {
    for (let place = 0; place < 8; place++) flips[8 * (cell >> 8) + place] += count * ((cell >> place) & 1);
  }
  return flips;
}

/**
 * `pairs` is for each key and counter bit. Keys are judged apart, since their biases may differ in sign. The pairs
 * form no cycle, so a perfect generator's flips are independent, and Hoeffding's bound holds for each rate.
 */
export function avalanche(network: Network, pairs: number): Avalanche {
  const rates = KEYS * COUNTER_BITS * BLOCK_BITS;
  const threshold = Math.sqrt(Math.log((2 * rates) / FALSE_ALARM_BUDGET) / (2 * pairs));
  let worstBias = 0;
  for (let key = 0; key < KEYS && worstBias < threshold; key++) {
    const keystream = network(auditKey(Buffer.from(`avalanche ${key}`)));
    for (let bit = 0; bit < COUNTER_BITS; bit++) {
      for (const flips of flipCounts(keystream, bit, pairs))
        worstBias = Math.max(worstBias, Math.abs(flips / pairs - 0.5));
    }
  }
  return { isBroken: worstBias >= threshold, worstBias, threshold };
}
