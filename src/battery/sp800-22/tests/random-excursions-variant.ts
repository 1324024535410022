// Section 2.15, random excursions variant: does the walk visit each state about once a cycle?
import { erfc } from '../../../math/statistics.ts';
import { bettingTailBound } from '../betting.ts';
import type { PreparedTest, TestDefinition } from '../definition.ts';
import { escapeChance, LEAST_CYCLES, prepareExcursions, statesUpTo } from '../excursions.ts';

const STATES: number[] = statesUpTo(9);
/** Exponents to bet at, in units of the escape chance. Bets on many visits must stay under 1 to have a fair price. */
const BET_SIZES: number[] = [-4, -1, -1 / 4, -1 / 16, -1 / 64, 1 / 64, 1 / 16, 1 / 4, 2 / 3];

/** Each cycle multiplies a strategy's wealth by exp(exponent · visits), over the exact mean of that factor. */
function visitsTailBound(visits: number, cycles: number, state: number): number {
  const chance = escapeChance(state);
  return bettingTailBound(
    BET_SIZES.map((size) => {
      const exponent = size * chance;
      const fairPrice = 1 - chance + chance ** 2 / (Math.exp(-exponent) - 1 + chance);
      return exponent * visits - cycles * Math.log(fairPrice);
    }),
  );
}

export const randomExcursionsVariant: TestDefinition = {
  labels: () => STATES.map((state) => `x = ${state}`),
  minimumBits: () => 2 * LEAST_CYCLES - 1,
  recommendedBits: () => 1_000_000,
  prepare(sequence): PreparedTest {
    const countExcursions = prepareExcursions(sequence);
    return () => {
      const { cycles, closedCycles, visitsTo } = countExcursions();
      return STATES.map((state) => {
        const { closedVisits, openVisits } = visitsTo(state);
        const variance = cycles * (4 * Math.abs(state) - 2);
        const excess = Math.abs(closedVisits + openVisits - cycles);
        return {
          pValue: cycles < LEAST_CYCLES ? NaN : erfc(excess / Math.sqrt(2 * variance)),
          tailBound: visitsTailBound(closedVisits, closedCycles, state),
        };
      });
    };
  },
};
