// The generator's turn. A flaw shows at the bytes of one unit, and owes most to that unit's own weights. So each mutant
// changes the unit that is most exposed, and is judged on that unit.
import type { RandomBytes } from '../../distinguisher/pairs.ts';
import { RING_UNITS } from '../../generator/architectures/ring.ts';
import { ADVERSARIES } from './adversaries.ts';

interface Position {
  weights: Int32Array;
  bestEdge: number;
  attacks: number[];
}

/** About the most power that chance gives to one attack on one unit. */
const CHANCE_POWER = 6;
/** Mutants are tried on as much data as gives the worst edge this power, within these bounds. */
const TRIAL_POWER = 60;
const [LEAST_TRIAL_BYTES, MOST_TRIAL_BYTES] = [2 ** 16, 2 ** 21];
/** A change must cut a unit's exposure to this share, or noise would let worse ones through. */
const WINNING_SHARE = 0.8;
/** Below this, an exposure may be all noise, and a mutant would only give up a unit that has been searched. */
const LEAST_EXPOSURE = 10;

/** One number for an attack of the adversary at `place`. */
export const toMemory = (place: number, attack: number): number => attack * ADVERSARIES.length + place;

/**
 * Redraws a run of bits in each of a unit's weights past the first layer. That layer stays as it was drawn: it decides which
 * counter differences are weak, so a change there would escape the remembered attacks without being any stronger.
 */
function mutate(weights: Int32Array, unit: number, random: RandomBytes): Int32Array {
  return weights.map((weight, index) => {
    if (index < RING_UNITS || index % RING_UNITS !== unit) return weight;
    const [length, position, bits] = new Uint32Array(random(12).buffer);
    const width = 1 + (length % 32);
    const mask = (-1 >>> (32 - width)) << (position % (33 - width));
    return (weight ^ (bits & mask)) | 1;
  });
}

export function evolve({ weights, bestEdge, attacks }: Position, mutants: number, random: RandomBytes): Int32Array {
  let bytes = LEAST_TRIAL_BYTES;
  while (bytes * bestEdge < TRIAL_POWER && bytes < MOST_TRIAL_BYTES) bytes *= 2;

  /** By unit, the power of all the attacks together, beyond chance. It stops early once `isEnough` says so. */
  function exposuresOf(tried: Int32Array, isEnough?: (totals: number[]) => boolean): number[] {
    let totals: number[] = Array(RING_UNITS).fill(0);
    for (const attack of attacks) {
      const { replay } = ADVERSARIES[attack % ADVERSARIES.length];
      const powers = replay(Math.floor(attack / ADVERSARIES.length), tried, bytes, random);
      totals = totals.map((total, unit) => total + Math.max(0, powers[unit] - CHANCE_POWER));
      if (isEnough?.(totals)) break;
    }
    return totals;
  }

  let parent = weights;
  const exposures = exposuresOf(parent);
  for (let count = 0; count < mutants && Math.max(...exposures) > LEAST_EXPOSURE; count++) {
    const unit = exposures.indexOf(Math.max(...exposures));
    const mutant = mutate(parent, unit, random);
    const limit = WINNING_SHARE * exposures[unit];
    const measure = (): number => exposuresOf(mutant, (totals) => totals[unit] >= limit)[unit];
    if (measure() >= limit) continue;
    // A winner has usually been lucky too, so it is measured again.
    const exposure = measure();
    if (exposure < limit) [parent, exposures[unit]] = [mutant, exposure];
  }
  return parent;
}
