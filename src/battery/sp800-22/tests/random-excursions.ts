// Section 2.14, random excursions: how many times does each cycle of the random walk visit the states near zero?
import { logGamma } from '../../../math/statistics.ts';
import { bettingTailBound } from '../betting.ts';
import { pearsonPValue } from '../classes.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';
import { escapeChance, LEAST_CYCLES, prepareExcursions, statesUpTo, VISIT_CLASSES } from '../excursions.ts';

const STATES: number[] = statesUpTo(4);
/** How many cycles' worth of trust each strategy puts in the true probabilities. Less trust suits grosser faults. */
const PRIOR_CYCLES: number[] = [8, 64, 512, 4096];

/** Section 3.14. */
function visitProbabilities(state: number): number[] {
  const chance = escapeChance(state);
  const atLeast = (visits: number): number => (visits === 0 ? 1 : chance * (1 - chance) ** (visits - 1));
  return Array.from(
    { length: VISIT_CLASSES },
    (_, visits) => atLeast(visits) - (visits + 1 < VISIT_CLASSES ? atLeast(visits + 1) : 0),
  );
}

/**
 * The number of cycles depends on their lengths, so the counts are not multinomial. Betting on each cycle's class,
 * by the counts so far and a Dirichlet prior, is fair all the same.
 */
function classTailBound(counts: Int32Array, cycles: number, probabilities: number[]): number {
  const logRise = (start: number, steps: number): number => logGamma(start + steps) - logGamma(start);
  return bettingTailBound(
    PRIOR_CYCLES.map((prior) =>
      probabilities.reduce(
        (sum, chance, visits) => sum + logRise(prior * chance, counts[visits]) - counts[visits] * Math.log(chance),
        -logRise(prior, cycles),
      ),
    ),
  );
}

export const randomExcursions: TestDefinition = {
  labels: () => STATES.map((state) => `x = ${state}`),
  minimumBits: () => 2 * LEAST_CYCLES - 1,
  recommendedBits: () => 1_000_000,
  prepare(sequence): PreparedTest {
    const countExcursions = prepareExcursions(sequence);
    const probabilities = STATES.map(visitProbabilities);
    return () => {
      const { cycles, closedCycles, visitsTo } = countExcursions();
      return STATES.map((state, row) => {
        const { classCounts, openVisits } = visitsTo(state);
        const withOpenCycle = [...classCounts];
        withOpenCycle[Math.min(openVisits, VISIT_CLASSES - 1)] += cycles - closedCycles;
        return {
          pValue: cycles < LEAST_CYCLES ? NaN : pearsonPValue(withOpenCycle, probabilities[row]),
          tailBound: classTailBound(classCounts, closedCycles, probabilities[row]),
        };
      });
    };
  },
};
