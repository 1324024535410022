// Turns a request for draws into a call of the embedded generator's own code.
import { checkInteger, parsePosition } from '../core/arguments.ts';
import { fillPermutation } from '../core/draws/bulk.ts';
import { bytesFor } from '../core/draws/fetched.ts';
import { NUMBER_DRAWS, type NumberDrawName } from '../core/draws/number-draws.ts';
import { pickerFor } from '../core/draws/sample.ts';
import { shuffleBytes } from '../core/draws/shuffle.ts';
import { uuid } from '../core/draws/uuid.ts';
import type { WordSource } from '../core/draws/word-source.ts';
import { invalidArgument } from '../core/error.ts';
import { DRAW_PARAMETERS, type DrawName, type DrawsRequest, MAX_DRAWS, PARAMETER_NAMES } from '../wire/draws.ts';

export interface DrawPlan {
  expectedBytes: number;
  draw(source: WordSource): number[] | string[];
}

function toNumber(name: string, value: unknown): number | undefined {
  if (value === undefined || typeof value === 'number') return value;
  if (/^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(String(value))) return Number(value);
  throw invalidArgument(name, 'a decimal number', value);
}

/** gRPC sends a list that was left out as an empty one. */
const isGiven = (value: unknown): boolean => value !== undefined && !(Array.isArray(value) && value.length === 0);

function numbersPlan(name: NumberDrawName, count: number, request: DrawsRequest): DrawPlan {
  const { draw, fill } = NUMBER_DRAWS[name];
  const [first, second] = DRAW_PARAMETERS[name].map((parameter) => toNumber(parameter, request[parameter]));
  // Embedded calls go by position: there a lone bound is `max`, and a lone 0 in second place looks like an index.
  if (name === 'int' && second === undefined) throw invalidArgument('max', 'given');
  const parameters = [first ?? (['int', 'normal', 'logNormal'].includes(name) ? 0 : undefined), second] as const;
  return {
    expectedBytes: bytesFor(count, (source) => draw(source, ...parameters)),
    draw(source): number[] {
      const values = new Float64Array(count);
      fill(source, values, ...parameters);
      // JSON has no infinity.
      if (!values.every(Number.isFinite)) throw invalidArgument('the parameters', 'such that no value overflows');
      return Array.from(values);
    },
  };
}

function samplePlan(count: number, { size, weights: givenWeights, replace = false }: DrawsRequest): DrawPlan {
  const listed = typeof givenWeights === 'string' ? givenWeights.split(',') : (givenWeights as number[]);
  const weights = isGiven(listed) ? listed.map((weight) => toNumber('weights', weight) as number) : undefined;
  const length = (toNumber('size', size) ?? weights?.length) as number;
  checkInteger('size', length, 1, 2 ** 32 - 1);
  if (!['true', 'false'].includes(String(replace))) throw invalidArgument('replace', 'true or false', replace);
  const { expectedBytes, pick } = pickerFor({ length }, count, { weights, replace: String(replace) === 'true' });
  return { expectedBytes, draw: pick };
}

function permutationOf(source: WordSource, count: number): number[] {
  const order = new Uint32Array(count);
  fillPermutation(source, order);
  return Array.from(order);
}

/** Throws for a bad request, before any byte is made. */
export function planDraws(request: DrawsRequest): DrawPlan {
  const name = request.draw as DrawName;
  if (!Object.hasOwn(DRAW_PARAMETERS, name)) {
    throw invalidArgument('draw', `one of ${Object.keys(DRAW_PARAMETERS).join(', ')}`, name);
  }
  const taken: readonly string[] = DRAW_PARAMETERS[name];
  const stray = PARAMETER_NAMES.find((parameter) => isGiven(request[parameter]) && !taken.includes(parameter));
  if (stray) throw invalidArgument(stray, `left out, since ${name} takes ${taken.join(' and ') || 'no parameter'}`);
  if (name === 'permutation' && request.count === undefined) throw invalidArgument('count', 'given: it is the length');
  const count = Number(parsePosition('count', request.count ?? '1'));
  checkInteger('count', count, 0, MAX_DRAWS);

  if (name === 'sample') return samplePlan(count, request);
  if (name === 'permutation')
    return { expectedBytes: shuffleBytes(count), draw: (source) => permutationOf(source, count) };
  if (name !== 'uuid') return numbersPlan(name, count, request);
  return { expectedBytes: 16 * count, draw: (source) => Array.from({ length: count }, () => uuid(source)) };
}
