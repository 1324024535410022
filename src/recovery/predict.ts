import { checkInteger, checkOptionNames } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import type { CaptureInput } from '../sources/capture/index.ts';
import { READING_OPTIONS, type ReadingOptions } from '../sources/capture/options.ts';
import { type Identification, identify } from './identification.ts';
import type { Range } from './notations/ranges.ts';
import { type ReadList, readList } from './read-list.ts';
import { type Coverage, type Finding, search, viewsOf } from './search.ts';

export interface PredictOptions extends ReadingOptions {
  /** How many values to predict: 10 by default. */
  next?: number;
  /** The least and the greatest whole number that the program can draw, if they are not round. */
  range?: [least: number | bigint, greatest: number | bigint];
}

export interface Prediction extends Partial<Omit<Identification, 'generator'>> {
  formatVersion: 1;
  /** Null if none was found. */
  generator: string | null;
  /** As the input writes its values. Empty if they cannot be told, and `caveat` then says why. */
  next: string[];
  caveat?: string;
  /** How many values were read. */
  values: number;
  /** With no generator found: what cannot have made the values, and what a longer list could test. */
  ruledOut: { generator: string; method: string }[];
  outOfReach: { generator: string; method: string; valuesNeeded: number | null }[];
}

const DEFAULT_NEXT = 10;
const MOST_NEXT = 100_000;
/** The known families and the general predictors get half each. */
const FALSE_ALARM_CHANCE = 2e-6;

function toRange(range: PredictOptions['range']): Range | undefined {
  if (range === undefined) return undefined;
  const isWhole = (end: unknown): boolean => typeof end === 'bigint' || Number.isSafeInteger(end);
  if (!Array.isArray(range) || range.length !== 2 || !range.every(isWhole) || range[0] >= range[1]) {
    throw invalidArgument('range', 'two whole numbers, the lesser first', String(range));
  }
  return { low: BigInt(range[0]), end: BigInt(range[1]) + 1n };
}

function caveatOf({ caveat, next, isPartial }: Finding): string | undefined {
  if (caveat || next) return caveat;
  if (isPartial) return 'A longer list would give the next values.';
  return 'The program was restarted there, or made draws that the list lacks. Give only the values after the last such break.';
}

function reportOf(values: number, coverage: Coverage[]): Prediction {
  return {
    formatVersion: 1,
    generator: null,
    next: [],
    values,
    ruledOut: coverage
      .filter(({ valuesNeeded }) => valuesNeeded === 0)
      .map(({ generator, method }) => ({ generator, method })),
    outOfReach: coverage
      .filter(({ valuesNeeded }) => valuesNeeded > 0)
      .map((entry) => ({ ...entry, valuesNeeded: Number.isFinite(entry.valuesNeeded) ? entry.valuesNeeded : null })),
  };
}

async function byGeneralPredictors(list: ReadList, count: number, coverage: Coverage[]): Promise<Prediction> {
  const { samples, shape, written, values } = list;
  const { predictGenerally } = await import('./general.ts');
  const general = await predictGenerally(samples, shape, count, FALSE_ALARM_CHANCE / 2);
  if (!general.identification) return reportOf(values, [...coverage, ...general.coverage]);
  const write = (sample: number): string => String(sample + shape.lowestValue);
  const areSamplesWritten = written?.every((value, index) => value === write(samples[index])) ?? true;
  const next = areSamplesWritten ? general.next.map(write) : [];
  const caveat = next.length < count ? 'The rule does not give whole values, so none can be printed.' : undefined;
  return { ...reportOf(values, []), ...general.identification, next, caveat };
}

export async function predict(
  input: CaptureInput | (string | number | bigint)[],
  options: PredictOptions = {},
): Promise<Prediction> {
  checkOptionNames(options, ['next', 'range', ...READING_OPTIONS]);
  const { next: count = DEFAULT_NEXT, range, ...reading } = options;
  checkInteger('next', count, 0, MOST_NEXT);
  const stated = toRange(range);
  const list = await readList(Array.isArray(input) ? Buffer.from(`${input.join('\n')}\n`) : input, reading);
  const { finding, coverage } = search(viewsOf({ ...list, range: stated }), FALSE_ALARM_CHANCE / 2);
  if (!finding && list.doubt) throw list.doubt;
  if (!finding) return byGeneralPredictors(list, count, coverage);
  const found = { ...reportOf(list.values, []), ...identify(finding) };
  if (list.isCut) return { ...found, caveat: 'The list is too long to follow to its end. Give only its last values.' };
  return { ...found, next: finding.next ? Array.from({ length: count }, finding.next) : [], caveat: caveatOf(finding) };
}
