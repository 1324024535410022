// Pairs of blocks whose inputs have a chosen difference. They are read in runs of consecutive counters, since the kernels
// make a run a hundred times faster than single blocks.
import { KEY_BYTES } from '../generator/keys.ts';
import type { Difference, Target } from './targets.ts';

/** Each call returns the next `count` random bytes, in a buffer of their own. */
export type RandomBytes = (count: number) => Uint8Array;

const BLOCK_BYTES = 16;
export const PAIR_BYTES: number = 2 * BLOCK_BYTES;
export const BATCH_PAIRS = 1024;
/** Each run has a key of its own. A flaw may lie in one key of fifty, which longer runs would too often miss. */
const RUN_PAIRS = 128;
export const BATCH_BYTES: number = BATCH_PAIRS * BLOCK_BYTES;

function toCounter(digits: number[], digitBits: number[]): bigint {
  return digits.reduceRight((higher, digit, place) => (higher << BigInt(digitBits[place])) + BigInt(digit), 0n);
}

/** Fills `batch` with the first blocks of `BATCH_PAIRS` pairs and then their second blocks, under fresh keys. */
export function readPairs(target: Target, difference: Difference, random: RandomBytes, batch: Uint8Array): void {
  const { network, digitBits } = target;
  // Runs can overlap. With the second block the later, it is never one that an earlier pair has shown.
  const sign = toCounter(difference.counter, digitBits) < 0n ? -1 : 1;
  const steps = difference.counter.map((step) => sign * step);
  const rooms = steps.map((step, place) => 2 ** digitBits[place] - Math.abs(step));
  const runBytes = BLOCK_BYTES * Math.min(RUN_PAIRS, rooms[0]);
  const distance = toCounter(steps, digitBits);
  const drawBytes = KEY_BYTES + 8 * steps.length;
  const draws = random(drawBytes * Math.ceil(BATCH_BYTES / runBytes)).buffer;
  for (let at = 0, draw = 0; at < BATCH_BYTES; at += runBytes, draw += drawBytes) {
    const end = Math.min(BATCH_BYTES, at + runBytes);
    const key = new Uint16Array(draws, draw, KEY_BYTES / 2);
    const relatedKey = difference.key ? key.map((word, index) => word + (difference.key?.[index] ?? 0)) : key;
    const picks = new BigUint64Array(draws, draw + KEY_BYTES, steps.length);
    const starts = steps.map((step, place) => {
      const choices = rooms[place] - (place === 0 ? runBytes / BLOCK_BYTES - 1 : 0);
      return Math.max(0, -step) + Number(picks[place] % BigInt(choices));
    });
    const counter = toCounter(starts, digitBits);
    for (const [words, first, place] of [
      [key, counter, 0],
      [relatedKey, counter + distance, BATCH_BYTES],
    ] as const) {
      const keystream = network(new Uint8Array(words.buffer, words.byteOffset, KEY_BYTES));
      keystream(first * BigInt(BLOCK_BYTES), batch.subarray(place + at, place + end));
    }
  }
}
