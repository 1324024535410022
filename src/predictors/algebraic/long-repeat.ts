// Finds where a stream repeats itself, as a short period, a replayed buffer or a file saved twice makes it do.
import { sum } from '../../math/numbers.ts';
import { figure } from '../../sources/figures.ts';
import type { Symbols } from '../../sources/samples.ts';
import {
  type Guesses,
  NO_GUESS,
  NO_WEAKNESS,
  type Predictor,
  type PredictorSettings,
  partOf,
  topBits,
} from '../predictor.ts';

/** Information in a match before it is followed. Chance matches then hardly occur among 2^25 samples. */
const MATCH_BITS = 64;
const MAX_MATCH_SAMPLES = 4096;
/** Dependent samples match by chance, often but briefly. So many matches are no replay, if all of them are brief. */
const MANY_MATCHES = 10;
/** A match shorter than this many windows is brief. */
const BRIEF_WINDOWS = 8;
const HASH_MULTIPLIER = 0x2c9277b5;
const HASH_MIXER = 0x9e3779b1;

interface Repeat {
  start: number;
  distance: number;
  length: number;
}

/** Bits a sample, by the chance that two samples are equal. */
function collisionEntropy(samples: Symbols): number {
  const counts: Map<number, number> = new Map();
  for (const sample of samples) counts.set(sample, (counts.get(sample) ?? 0) + 1);
  return Math.log2(1 / sum(Array.from(counts.values(), (count) => (count / samples.length) ** 2)));
}

/**
 * Returns a function to be called at each index in turn, which gives the distance back to an earlier copy of the
 * `window` samples before that index, or 0.
 *
 * It records every `spacing`th window and looks up every (spacing - 1)th. Those are coprime, so they meet in any
 * repeat of spacing^2 samples, and the table is touched only once or twice for each 32 bits.
 */
function windowIndex(samples: Symbols, window: number, spacing: number): (index: number, isWanted: boolean) => number {
  const tableBits = Math.max(10, Math.ceil(Math.log2(samples.length / spacing + 1)));
  const latest = new Int32Array(2 ** tableBits);
  let leavingWeight = 1;
  for (let count = 0; count < window; count++) leavingWeight = Math.imul(leavingWeight, HASH_MULTIPLIER);
  let hash = 0;
  let untilRecord = 1;
  let untilLookUp = 1;

  function isCopy(earlier: number, index: number): boolean {
    for (let back = 1; back <= window; back++) if (samples[earlier - back] !== samples[index - back]) return false;
    return true;
  }

  return (index, isWanted) => {
    hash = (Math.imul(hash, HASH_MULTIPLIER) + samples[index - 1]) | 0;
    if (index > window) hash = (hash - Math.imul(leavingWeight, samples[index - 1 - window])) | 0;
    if (index < window) return 0;
    const slot = Math.imul(hash ^ (hash >>> 15), HASH_MIXER) >>> (32 - tableBits);
    let distance = 0;
    if (--untilLookUp === 0) {
      untilLookUp = Math.max(1, spacing - 1);
      if (isWanted && latest[slot] !== 0 && isCopy(latest[slot], index)) distance = index - latest[slot];
    }
    if (--untilRecord === 0) {
      untilRecord = spacing;
      latest[slot] = index;
    }
    return distance;
  };
}

/** The whole of a repeat that runs up to `end`, back to where it began and at its least period. */
function measure(samples: Symbols, end: number, distance: number): Repeat {
  let start = end;
  while (start > distance && samples[start - 1] === samples[start - 1 - distance]) start--;
  for (let period = 1; period <= distance / 2; period++) {
    if (distance % period !== 0) continue;
    let index = start - distance + period;
    while (index < end && samples[index] === samples[index - period]) index++;
    if (index === end)
      return { start: start - distance + period, distance: period, length: end - start + distance - period };
  }
  return { start, distance, length: end - start };
}

/** A step is one guess. The search for the longest repeat goes on when they are spent. */
export function longRepeatPredictor({ shape, steps }: PredictorSettings): Predictor {
  const part = topBits(shape, 8);
  let window = Math.ceil(MATCH_BITS / shape.bitsPerSample);
  let longest: Repeat | undefined;
  let matches = 0;
  return {
    async learn(samples: Symbols): Promise<void> {
      if (samples.length > 0) window = Math.min(MAX_MATCH_SAMPLES, Math.ceil(MATCH_BITS / collisionEntropy(samples)));
    },
    async guess(samples: Symbols, start: number): Promise<Guesses> {
      const values = new Int16Array(samples.length - start).fill(NO_GUESS);
      const distanceAt = windowIndex(samples, window, Math.ceil(32 / shape.bitsPerSample));
      let best = { end: 0, distance: 0, followed: 0 };
      let guessesLeft = steps;
      let distance = 0;
      let followed = 0;
      matches = 0;
      for (let index = 1; index < samples.length; index++) {
        const found = distanceAt(index, distance === 0);
        if (found !== 0) matches++;
        distance ||= found;
        if (distance === 0) continue;
        if (index >= start && guessesLeft-- > 0) values[index - start] = partOf(samples[index - distance], part);
        if (samples[index] !== samples[index - distance]) distance = followed = 0;
        else if (++followed > best.followed) best = { end: index + 1, distance, followed };
      }
      longest = best.followed > 0 ? measure(samples, best.end, best.distance) : undefined;
      return { part, values };
    },
    weakness(): string {
      if (!longest) return NO_WEAKNESS;
      const { start, distance, length } = longest;
      const [count, at, from, period] = [length, start, start - distance, distance].map(figure);
      if (matches >= MANY_MATCHES && length < BRIEF_WINDOWS * window)
        return `Short stretches, of up to ${count} samples, recur more often than independent samples allow.`;
      if (distance === 1) return `The stream sticks at one value: sample ${from} recurs ${count} times in a row.`;
      if (length > distance)
        return `The stream repeats itself with period ${period}, for ${count} samples from sample ${at}.`;
      return `The stream repeats itself: the ${count} samples from sample ${at} copy those from sample ${from}.`;
    },
  };
}
