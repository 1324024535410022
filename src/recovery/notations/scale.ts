// Numbers made as `scale * x + offset` from a fraction x, where neither constant is round enough to guess. The ends of
// the list place x well enough to recover the state, and the state then gives the constants.
import { mean } from '../../math/numbers.ts';
import type { FractionNotation } from './notation.ts';
import { slackShare } from './ranges.ts';

export interface Scale {
  scale: number;
  offset: number;
}

export interface Scaled {
  /** The middle of the numbers that would be written as each value. */
  centres: number[];
  /** How far from its centre such a number can lie. */
  radius: number;
  exactly(scale: Scale): FractionNotation;
  /** The roundest scales near a fitted one, the likeliest first. */
  roundings(fitted: Scale): Scale[];
  values: string[];
}

const FITTED_VALUES = 4096;
/** The range ends within a margin that it passes with a chance of e^-6, or for a short list a tighter one. */
const MARGIN_LOGS: number[] = [6, 3.5];
const SHORT_LIST = 100;

function leastSquares(fractions: number[], numbers: number[]): Scale {
  const [meanFraction, meanNumber] = [mean(fractions), mean(numbers)];
  const covariance = mean(fractions.map((fraction, at) => (fraction - meanFraction) * (numbers[at] - meanNumber)));
  const scale = covariance / mean(fractions.map((fraction) => (fraction - meanFraction) ** 2));
  return { scale, offset: meanNumber - scale * meanFraction };
}

export function unknownScale({ centres, radius, exactly, roundings, values }: Scaled): FractionNotation[] {
  const least = centres.reduce((a, b) => Math.min(a, b)) - radius;
  const span = centres.reduce((a, b) => Math.max(a, b)) + radius - least;
  const estimate = exactly({ scale: span, offset: least });
  const fitted = centres.slice(0, FITTED_VALUES);
  function reproduces(notation: FractionNotation, fractions: number[]): boolean {
    let drawn = 0;
    const write = notation.writer(() => fractions[drawn++]);
    return fractions.every((_, at) => {
      const made = write();
      return notation.agree?.(values[at], made) ?? made === values[at];
    });
  }
  const margins = MARGIN_LOGS.slice(0, centres.length < SHORT_LIST ? 2 : 1).map(
    (log) => span * slackShare(centres.length, log),
  );
  return margins.map((margin) => ({
    ...estimate,
    // The two ends, and then the two constants.
    spentBits: 4 * estimate.valueBits + 16,
    seen: (draw) => ({
      low: (centres[draw] - radius - least) / (span + margin),
      high: (centres[draw] + radius - least + margin) / (span + margin),
    }),
    settle(draw: () => number): FractionNotation | undefined {
      const fractions = fitted.map(() => draw());
      const fit = leastSquares(fractions, fitted);
      return (Number.isFinite(fit.scale) ? roundings(fit) : [])
        .map(exactly)
        .find((notation) => reproduces(notation, fractions));
    },
  }));
}
