// Recovers a congruential generator with known constants. Its states at any positions, less those that follow from the
// state 0, form a lattice, and each clue confines one coordinate.
import { inverseModulo, modulo } from '../../math/integers.ts';
import { wrap } from '../../predictors/algebraic/lanes.ts';
import { bitLength, isPowerOfTwo, trailingZeros } from '../../sources/classic/arithmetic.ts';
import { statesFrom } from '../../sources/classic/congruential.ts';
import type { Congruence } from '../../sources/classic/family.ts';
import type { Clue, Residue, Span } from '../../sources/classic/methods.ts';
import { Lattice } from './lattice.ts';
import {
  type Demand,
  demandForBits,
  fits,
  headClues,
  isSpan,
  type Problem,
  type Solution,
  type Solver,
} from './solver.ts';

/** Past this many coordinates, or with clues that say less, the search for a near point takes too long. */
const MOST_COORDINATES = 48;
const LEAST_SPAN_BITS = 1.5;
const MOST_BITS_MODULO_THREE = 32;
const UNIFORM_SPREAD: number = 1 / Math.sqrt(12);

/** A later state is `factor * first + offset`, where `first` is the state at the first clue. */
interface Jump {
  factor: bigint;
  offset: bigint;
}

function jumpsTo({ multiplier, increment, modulus }: Congruence, clues: Clue[]): Jump[] {
  const jumps: Jump[] = [{ factor: 1n, offset: 0n }];
  while (jumps.length <= clues[clues.length - 1].at - clues[0].at) {
    const { factor, offset } = jumps[jumps.length - 1];
    jumps.push({ factor: (factor * multiplier) % modulus, offset: (offset * multiplier + increment) % modulus });
  }
  return clues.map(({ at }) => jumps[at - clues[0].at]);
}

const MOST_KEPT_LATTICES = 64;
const lattices: Map<string, Lattice> = new Map();

/** The multiples of `factors` modulo `modulus`, where the first factor is 1. */
function latticeOf(jumps: Jump[], modulus: bigint): Lattice {
  const factors = Float64Array.from(jumps, ({ factor }) => Number(factor % modulus));
  const key = `${modulus} ${factors}`;
  const wraps = (): Float64Array[] =>
    jumps.slice(1).map((_, row) => factors.map((_, at) => (at === row + 1 ? Number(modulus) : 0)));
  const lattice = lattices.get(key) ?? new Lattice([...wraps(), factors]);
  if (lattices.size === MOST_KEPT_LATTICES) lattices.clear();
  lattices.set(key, lattice);
  return lattice;
}

type Accept = (first: bigint) => boolean;

const widthOf = ({ low, high }: Span): number => Number(high - low) + 1;

function searchSpans({ modulus }: Congruence, spans: Span[], jumps: Jump[], accept: Accept): void {
  const lattice = latticeOf(jumps, modulus);
  const target = Float64Array.from(spans, ({ low, high }, at) => Number(low + high) / 2 - Number(jumps[at].offset));
  // The least width allows for rounding in the search itself.
  const width = Math.max(Number(modulus) * 2 ** -40, ...spans.map(widthOf));
  lattice.search(target, width * UNIFORM_SPREAD, (weights) =>
    accept(modulo(BigInt(lattice.coordinate(weights, 0)), modulus)),
  );
}

/**
 * Under a modulus that is a power of two, a state's low bits follow from low bits alone. So those below the output are
 * tried one by one, and the twos in the clues' modulus test them. What is left, an upper part whose remainder by an
 * odd number m is known, is `m * quotient + remainder` with a small quotient, which the lattice finds.
 */
function searchResidues({ modulus }: Congruence, residues: Residue[], jumps: Jump[], accept: Accept): void {
  const [{ shift, modulus: divisor }] = residues;
  const twos = isPowerOfTwo(modulus) ? trailingZeros(divisor) : 0;
  const odd = divisor >> BigInt(twos);
  const upperModulus = modulus >> BigInt(shift + twos);
  const knownLow = BigInt.asUintN(twos, residues[0].remainder) << BigInt(shift);
  const [whole, unit, upperUnit] = [Number(modulus), 2 ** shift, 2 ** (shift + twos)];

  // States are worked out in doubles, so each factor is split to keep its products exact.
  const starts = Float64Array.from(jumps, ({ factor, offset }) => Number((factor * knownLow + offset) % modulus));
  const highFactors = Float64Array.from(jumps, ({ factor }) => Number(factor >> 24n));
  const lowFactors = Float64Array.from(jumps, ({ factor }) => Number(BigInt.asUintN(24, factor)));
  const stateAt = (at: number, guess: number): number =>
    wrap(starts[at] + wrap(highFactors[at] * guess, 2 ** 24) * 2 ** 24 + lowFactors[at] * guess, whole);
  const lowParts = Float64Array.from(residues, ({ remainder }) => Number(BigInt.asUintN(twos, remainder)));
  const upperParts = Float64Array.from(residues, ({ remainder }) => Number(remainder >> BigInt(twos)));
  function passesTwos(guess: number): boolean {
    for (let at = 1; twos > 0 && at < lowParts.length; at++) {
      if (Math.floor(wrap(stateAt(at, guess), upperUnit) / unit) !== lowParts[at]) return false;
    }
    return true;
  }

  const wanted = Math.ceil((bitLength(upperModulus) + 16) / Math.log2(Number(odd) * 0.7));
  const target = new Float64Array(odd === 1n ? 0 : Math.min(wanted, jumps.length, MOST_COORDINATES));
  const inverse = Number(inverseModulo(odd, upperModulus));
  const mask = Number(upperModulus - 1n);
  const overOdd = isPowerOfTwo(modulus)
    ? (value: number): number => Math.imul(value, inverse) & mask
    : (value: number): number => Number((BigInt(value) * BigInt(inverse)) % upperModulus);
  const width = Number(upperModulus) / Number(odd);
  let lattice: Lattice | undefined;
  function searchUpper(guess: number): boolean {
    lattice ??= latticeOf(jumps.slice(0, target.length), upperModulus);
    const found = lattice;
    for (let at = 0; at < target.length; at++) {
      target[at] = width / 2 - overOdd(Math.floor(stateAt(at, guess) / upperUnit) - upperParts[at]);
    }
    return found.search(target, (width + 1) * UNIFORM_SPREAD, (weights) => {
      const upper = modulo(odd * BigInt(found.coordinate(weights, 0)), upperModulus);
      return accept((upper << BigInt(shift + twos)) + knownLow + BigInt(guess));
    });
  }

  for (let guess = 0; guess < unit; guess++) {
    if (passesTwos(guess) && (odd === 1n ? accept(knownLow + BigInt(guess)) : searchUpper(guess))) return;
  }
}

export function congruentialSolver(congruence: Congruence): Solver {
  const { multiplier, increment, modulus } = congruence;
  const allBits = Math.log2(Number(modulus));
  const stepBack = (state: bigint): bigint => modulo((state - increment) * inverseModulo(multiplier, modulus), modulus);
  const bitsOf = (clue: Clue): number =>
    isSpan(clue) ? allBits - Math.log2(widthOf(clue)) : Math.log2(Number(clue.modulus));
  /** Remainders by a power of two never depend on the bits above them. */
  const stateBitsFor = (clue: Clue): number =>
    !isSpan(clue) && isPowerOfTwo(clue.modulus) && isPowerOfTwo(modulus) ? clue.shift + bitsOf(clue) : allBits;

  return {
    demand(sample: Clue[][]): Demand | undefined {
      const clues = sample.flat();
      if (clues.length === 0 || clues.some(isSpan) !== clues.every(isSpan)) return undefined;
      const stateBits = stateBitsFor(clues[0]);
      const needsLattice = isSpan(clues[0]) || !isPowerOfTwo(modulus);
      if (needsLattice && clues.every((clue) => bitsOf(clue) < LEAST_SPAN_BITS)) return undefined;
      if (!isSpan(clues[0]) && clues[0].modulus === 3n && allBits > MOST_BITS_MODULO_THREE) return undefined;
      return demandForBits(sample, bitsOf, { stateBits, least: stateBits + 12, most: 2 * stateBits + 24 });
    },
    solve(problem: Problem): Solution[] {
      const all = headClues(problem).sort((a, b) => a.at - b.at);
      // The search treats all coordinates alike, so a clue that says much less than the others would only hinder it.
      const typicalBits = all.map(bitsOf).sort((a, b) => b - a)[all.length >> 2];
      const clues = all
        .filter((clue) => bitsOf(clue) > typicalBits - 1.5)
        .slice(0, isSpan(all[0]) ? MOST_COORDINATES : undefined);
      const jumps = jumpsTo(congruence, clues);
      const solutions: Solution[] = [];
      function accept(first: bigint): boolean {
        if (!clues.every((clue, at) => fits(clue, (jumps[at].factor * first + jumps[at].offset) % modulus)))
          return false;
        let state = first;
        for (let at = clues[0].at; at > 0; at--) state = stepBack(state);
        solutions.push({ stateBits: stateBitsFor(clues[0]), open: () => statesFrom(congruence, state) });
        return true;
      }
      if (clues.every(isSpan)) searchSpans(congruence, clues, jumps, accept);
      else searchResidues(congruence, clues as Residue[], jumps, accept);
      return solutions;
    },
  };
}
