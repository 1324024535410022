// The draws that give a number. Every interface offers those listed here.
import { binomial, fillBinomial, fillPoisson, poisson } from './counts.ts';
import { exponential, fillExponential } from './exponential.ts';
import { beta, fillBeta, fillGamma, gamma } from './gamma.ts';
import { fillInt, int } from './int.ts';
import { fillLogNormal, fillNormal, logNormal, normal } from './normal.ts';
import { fillRandom, random } from './random.ts';
import type { NumberArray } from './runs.ts';
import type { WordSource } from './word-source.ts';

/** As callers see them. */
export interface NumberDraws {
  /** A float in [0, 1) with 53 random bits. */
  random: () => number;
  /** An unbiased integer in [min, max), or in [0, max) if only one bound is given. */
  int: (bound: number, upperBound?: number) => number;
  normal: (mean?: number, deviation?: number) => number;
  /** Its mean is 1 / `rate`. */
  exponential: (rate?: number) => number;
  /** Its mean is `shape` times `scale`. */
  gamma: (shape: number, scale?: number) => number;
  beta: (a: number, b: number) => number;
  /** `mu` and `sigma` are the mean and the deviation of its logarithm. */
  logNormal: (mu?: number, sigma?: number) => number;
  poisson: (mean: number) => number;
  /** The number of successes in `trials`, each with that `chance`. */
  binomial: (trials: number, chance: number) => number;
}

export type NumberDrawName = keyof NumberDraws;

export interface NumberDraw {
  /** Checks its arguments. A third is passed on only to be refused. */
  draw(source: WordSource, first?: number, second?: number, third?: unknown): number;
  /** Gives what `draw` would, for each element, from arguments that `draw` has accepted. */
  fill(source: WordSource, target: NumberArray, first?: number, second?: number): void;
  /** The least and the greatest value, for a draw of integers. */
  range?(first: number, second?: number): [number, number];
}

export const NUMBER_DRAWS: Record<NumberDrawName, NumberDraw> = {
  random: { draw: random, fill: fillRandom },
  int: {
    draw: int,
    fill: fillInt,
    range: (bound, upperBound) => (upperBound === undefined ? [0, bound - 1] : [bound, upperBound - 1]),
  },
  normal: { draw: normal, fill: fillNormal },
  exponential: { draw: exponential, fill: fillExponential },
  gamma: { draw: gamma, fill: fillGamma },
  beta: { draw: beta, fill: fillBeta },
  logNormal: { draw: logNormal, fill: fillLogNormal },
  // A count further out has a chance below 1e-20.
  poisson: { draw: poisson, fill: fillPoisson, range: (mean) => [0, Math.ceil(mean + 10 * Math.sqrt(mean) + 40)] },
  binomial: { draw: binomial, fill: fillBinomial, range: (trials) => [0, trials] },
};

/** An object with a member for each of those draws. Written out, since a loop would slow every `spawn`. */
export function forEachNumberDraw<Member>(toMember: (draw: NumberDraw) => Member): Record<NumberDrawName, Member> {
  return {
    random: toMember(NUMBER_DRAWS.random),
    int: toMember(NUMBER_DRAWS.int),
    normal: toMember(NUMBER_DRAWS.normal),
    exponential: toMember(NUMBER_DRAWS.exponential),
    gamma: toMember(NUMBER_DRAWS.gamma),
    beta: toMember(NUMBER_DRAWS.beta),
    logNormal: toMember(NUMBER_DRAWS.logNormal),
    poisson: toMember(NUMBER_DRAWS.poisson),
    binomial: toMember(NUMBER_DRAWS.binomial),
  };
}
