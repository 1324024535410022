// A request for draws, the same over gRPC and HTTP.
import type { WireRequest } from './contract.ts';

/** The most values in one reply. */
export const MAX_DRAWS: number = 2 ** 16;

/** Each draw's parameters, in the order in which the embedded one takes them. */
export const DRAW_PARAMETERS = {
  random: [],
  int: ['min', 'max'],
  normal: ['mean', 'deviation'],
  exponential: ['rate'],
  gamma: ['shape', 'scale'],
  beta: ['a', 'b'],
  logNormal: ['mu', 'sigma'],
  poisson: ['mean'],
  binomial: ['trials', 'chance'],
  uuid: [],
  permutation: [],
  sample: ['size', 'weights', 'replace'],
} as const;

export type DrawName = keyof typeof DRAW_PARAMETERS;
export type ParameterName = (typeof DRAW_PARAMETERS)[DrawName][number];

export const PARAMETER_NAMES: ParameterName[] = [...new Set(Object.values(DRAW_PARAMETERS).flat())];

/** Parameters are text over HTTP, and typed over gRPC. */
export interface DrawsRequest
  extends WireRequest,
    Partial<Record<ParameterName, string | number | boolean | number[]>> {
  draw?: string;
}
