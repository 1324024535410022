// The generator's turn. A flaw shows at the bytes of one unit, and owes most to that unit's own weights. So each mutant
// changes all four units, and each change is kept or dropped by itself.
import type { RandomBytes } from '../../distinguisher/pairs.ts';
import { RING_UNITS } from '../../generator/architectures/ring.ts';
import { range } from '../../math/numbers.ts';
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
const UNITS: number[] = range(RING_UNITS);

/** One number for an attack of the adversary at `place`. */
export const toMemory = (place: number, attack: number): number => attack * ADVERSARIES.length + place;

/**
 * Redraws a run of bits in each weight past the first layer. That layer stays as it was drawn: it decides which counter
 * differences are weak, so a change there would escape the remembered attacks without being any stronger.
 */
function mutate(weights: Int32Array, random: RandomBytes): Int32Array {
  return weights.map((weight, index) => {
    if (index < RING_UNITS) return weight;
    const [length, position, bits] = new Uint32Array(random(12).buffer);
    const width = 1 + (length % 32);
    const mask = (-1 >>> (32 - width)) << (position % (33 - width));
    return (weight ^ (bits & mask)) | 1;
  });
}

export function evolve({ weights, bestEdge, attacks }: Position, mutants: number, random: RandomBytes): Int32Array {
  let bytes = LEAST_TRIAL_BYTES;
  while (bytes * bestEdge < TRIAL_POWER && bytes < MOST_TRIAL_BYTES) bytes *= 2;

  /** By unit, the power of all the attacks together, beyond chance. It stops once every unit has reached its limit. */
  function exposures(tried: Int32Array, limits: number[]): number[] {
    const totals = UNITS.map(() => 0);
    for (const attack of attacks) {
      if (UNITS.every((unit) => totals[unit] >= limits[unit])) break;
      const { replay } = ADVERSARIES[attack % ADVERSARIES.length];
      const powers = replay(Math.floor(attack / ADVERSARIES.length), tried, bytes, random);
      for (const unit of UNITS) totals[unit] += Math.max(0, powers[unit] - CHANCE_POWER);
    }
    return totals;
  }

  const parent = weights.slice();
  const toBeat = exposures(parent, Array(RING_UNITS).fill(Number.POSITIVE_INFINITY));
  for (let count = 0; count < mutants; count++) {
    const mutant = mutate(parent, random);
    const limits = toBeat.map((exposure) => WINNING_SHARE * exposure);
    const first = exposures(mutant, limits);
    // A winner has usually been lucky too, so it is measured again.
    const secondLimits = UNITS.map((unit) => (first[unit] < limits[unit] ? toBeat[unit] : 0));
    const second = exposures(mutant, secondLimits);
    for (const unit of UNITS.filter((one) => second[one] < secondLimits[one])) {
      toBeat[unit] = second[unit];
      for (let index = unit; index < parent.length; index += RING_UNITS) parent[index] = mutant[index];
    }
  }
  return parent;
}
