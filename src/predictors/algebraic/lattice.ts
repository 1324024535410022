// Predicts truncated congruential generators, told neither multiplier, increment nor modulus.
import { bezout, modulo } from '../../math/integers.ts';
import type { Predictor, PredictorSettings } from '../predictor.ts';
import { invert } from './exact.ts';
import { lanePredictor, type SeriesModel } from './lane-predictor.ts';
import { centre, type Series, wrap } from './lanes.ts';
import { dot, findRelations, relationNoise, stepsOf } from './relations.ts';

/** Lengths of relation to try in turn. Each reaches a larger state, at several times the cost. */
const ORDERS: number[] = [16, 28, 40, 56];
/** After n values, a state's hidden fraction is known to about one part in n. */
const SETTLING_VALUES = 4096;
const FRACTION = 2n ** 53n;
/** A smaller state says nothing of a generator: slow and cyclic signals fit one too. */
const LEAST_STATE_BITS = 8;

function describeModulus(modulus: bigint): string {
  const exponent = Math.round(Math.log2(Number(modulus)));
  const excess = modulus - 2n ** BigInt(exponent);
  if (excess === 0n) return `2^${exponent}`;
  return excess ** 4n < modulus ? `2^${exponent} ${excess < 0n ? `- ${-excess}` : `+ ${excess}`}` : String(modulus);
}

/** `numerators / modulus` spans every run of steps; if they are all (1, a, a^2, ...) times something, that is a. */
function findMultiplier(numerators: bigint[][], modulus: bigint): bigint | undefined {
  const { divisor, weights } = bezout([...numerators[0], modulus]);
  if (divisor !== 1n) return undefined;
  return modulo(
    numerators[1].reduce((sum, entry, index) => sum + entry * weights[index], 0n),
    modulus,
  );
}

function identify(numerators: bigint[][], modulus: bigint): Pick<SeriesModel, 'description' | 'stateBits'> {
  const stateBits = Math.round(Math.log2(Number(modulus)));
  if (stateBits < LEAST_STATE_BITS) {
    return { description: 'obeys integer relations with those before it, as counters, cycles and smooth signals do' };
  }
  const multiplier = findMultiplier(numerators, modulus);
  if (multiplier === undefined) {
    return { description: `follows a linear congruential recurrence with about ${stateBits} bits of state` };
  }
  const constants = `multiplier ${multiplier} modulo ${describeModulus(modulus)}`;
  return { description: `comes from a linear congruential generator, whose steps have ${constants}`, stateBits };
}

/**
 * With as many relations as steps, rounding their sums to whole turns undoes the truncation. The exact next step is
 * then a fixed blend of those turn counts.
 */
function exactModel(relations: Float64Array[], levels: number): SeriesModel | undefined {
  const order = relations[0].length;
  if (relations.length !== order) return undefined;
  const matrix = relations.map((relation) => Array.from(relation, BigInt));
  const inverse = invert(matrix);
  // A relation that ends in 1 gives its last step from the others.
  const { divisor, weights } = bezout(matrix.map((relation) => relation[order - 1]));
  if (!inverse || divisor !== 1n) return undefined;
  const { numerators, denominator: modulus } = inverse;
  const recurrence = matrix[0].map((_, lag) => matrix.reduce((sum, row, index) => sum - weights[index] * row[lag], 0n));
  const blend = Float64Array.from(matrix, (_, column) => {
    const numerator = numerators.slice(1).reduce((sum, row, lag) => sum + recurrence[lag] * row[column], 0n);
    return Number((modulo(numerator, modulus) * FRACTION) / modulus) / Number(FRACTION);
  });

  return {
    memory: SETTLING_VALUES,
    ...identify(numerators, modulus),
    forecast(values: Uint16Array): Float64Array {
      const steps = stepsOf(values, levels);
      const positions = new Float64Array(values.length + 1).fill(Number.NaN);
      // The hidden fraction of the latest value lies in [low, high), which narrows with every value seen.
      let low = 0;
      let high = 1;
      for (let index = order + 1; index <= values.length; index++) {
        let turns = 0;
        for (let row = 0; row < order; row++) {
          turns += blend[row] * Math.round(dot(relations[row], steps, index - 1 - order) / levels);
        }
        const step = wrap(turns, 1) * levels;
        positions[index] = wrap(values[index - 1] + step + (low + high) / 2, levels);
        const shift = centre(values[index - 1] + step - values[index], levels);
        low = Math.max(0, low + shift);
        high = Math.min(1, high + shift);
        // Samples were dropped, or the generator was reseeded.
        if (!(low < high)) [low, high] = [0, 1];
      }
      return positions;
    },
  };
}

/** Short of a full set, one relation still places the next value to within its noise. */
function approximateModel(relations: Float64Array[], levels: number): SeriesModel {
  const quietest = relations.reduce((best, other) => (relationNoise(other) < relationNoise(best) ? other : best));
  const terms = quietest.slice(quietest.findIndex(Boolean), quietest.findLastIndex(Boolean) + 1);
  const earlier = terms.subarray(0, -1);
  return {
    memory: terms.length,
    description: `obeys an integer relation with the ${terms.length} before it, as congruential generators and smooth signals do`,
    forecast(values: Uint16Array): Float64Array {
      const steps = stepsOf(values, levels);
      return Float64Array.from({ length: values.length + 1 }, (_, index) => {
        if (index < terms.length) return Number.NaN;
        const step = centre(-dot(earlier, steps, index - terms.length), levels) / terms[earlier.length];
        return wrap(values[index - 1] + step + 0.5, levels);
      });
    },
  };
}

function fitLattice(series: Series, reductions: number): SeriesModel | undefined {
  let approximate: SeriesModel | undefined;
  // Values finer than a byte need fewer windows, which pays for one more reduction.
  const allowed = reductions + (series.levels > 256 ? 1 : 0);
  for (const [tried, order] of ORDERS.entries()) {
    // A first relation shows that there is more to find, which earns one reduction beyond the budget.
    if (tried >= allowed + (approximate ? 1 : 0)) break;
    const relations = findRelations(series, order);
    if (relations.length === 0) continue;
    const exact = exactModel(relations, series.levels);
    if (exact) return exact;
    approximate = approximateModel(relations, series.levels);
  }
  return approximate;
}

/** A step is one lattice reduction in each lane. */
export function latticePredictor(settings: PredictorSettings): Predictor {
  return lanePredictor(settings, (series) => fitLattice(series, settings.steps));
}
