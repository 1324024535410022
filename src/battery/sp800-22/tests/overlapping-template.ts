// Section 2.8, overlapping template matching: how often does a run of m ones occur in each block?
import { sum } from '../../../math/numbers.ts';
import { classOutcome } from '../classes.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';

const BLOCK_BITS = 1032;
/** The last class holds the blocks with this many matches or more. */
const MOST_MATCHES = 5;

/** The compound Poisson approximation of section 3.8. */
function stsProbabilities(runBits: number): number[] {
  const clumps = (BLOCK_BITS - runBits + 1) / 2 ** (runBits + 1);
  const probabilities = [Math.exp(-clumps)];
  // Panjer's recursion, for clumps that hold k matches with probability 2^-k.
  for (let matches = 1; matches < MOST_MATCHES; matches++) {
    let weighted = 0;
    for (let size = 1; size <= matches; size++) weighted += size * 2 ** -size * probabilities[matches - size];
    probabilities.push((clumps * weighted) / matches);
  }
  return [...probabilities, 1 - sum(probabilities)];
}

/** Follows the chance of each state, the matches so far and the ones just read, through a block. */
function exactProbabilities(runBits: number): number[] {
  let chances = new Float64Array((MOST_MATCHES + 1) * runBits);
  let next = new Float64Array(chances.length);
  chances[0] = 1;
  for (let bit = 0; bit < BLOCK_BITS; bit++) {
    for (let state = 0; state < chances.length; state++) {
      const ones = state % runBits;
      const afterMatch = state + runBits < chances.length ? state + runBits : state;
      next[state - ones] += chances[state] / 2;
      next[ones + 1 < runBits ? state + 1 : afterMatch] += chances[state] / 2;
    }
    [chances, next] = [next, chances.fill(0)];
  }
  return Array.from({ length: MOST_MATCHES + 1 }, (_, matches) =>
    sum(chances.subarray(matches * runBits, (matches + 1) * runBits)),
  );
}

export const overlappingTemplate: TestDefinition = {
  minimumBits: () => BLOCK_BITS,
  recommendedBits: () => 1_000_000,
  prepare(sequence, { overlappingM: runBits }): PreparedTest {
    const { kernel, bits, length } = sequence;
    const blocks = Math.floor(length / BLOCK_BITS);
    const exact = exactProbabilities(runBits);
    const approximate = stsProbabilities(runBits);
    const counts = sequence.reserveIntegers(MOST_MATCHES + 1);
    return () => {
      kernel.countOverlappingMatches(bits, blocks, BLOCK_BITS, runBits, MOST_MATCHES, counts.cleared());
      return [classOutcome(counts.values, exact, approximate)];
    };
  },
};
