import { checkInteger, checkOptionNames } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import { type CaptureInput, openCapture } from '../sources/capture/index.ts';
import { READING_OPTIONS, type ReadingOptions } from '../sources/capture/options.ts';
import { allocateSymbols, type SampleSource, type Symbols } from '../sources/samples.ts';
import { type Identification, identify } from './identification.ts';
import type { Range } from './notations/ranges.ts';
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
/** Of a longer capture only the end is kept, since that is what the next values follow. */
const MOST_SAMPLES: number = 2 ** 21;
/** Samples are dropped in multiples of this, so that the rest still start on a word. */
const WORD_SAMPLES = 192;

function toRange(range: PredictOptions['range']): Range | undefined {
  if (range === undefined) return undefined;
  const isWhole = (end: unknown): boolean => typeof end === 'bigint' || Number.isSafeInteger(end);
  if (!Array.isArray(range) || range.length !== 2 || !range.every(isWhole) || range[0] >= range[1]) {
    throw invalidArgument('range', 'two whole numbers, the lesser first', String(range));
  }
  return { low: BigInt(range[0]), end: BigInt(range[1]) + 1n };
}

async function lastSamples({ chunks, description }: SampleSource): Promise<{ samples: Symbols; total: number }> {
  const kept: Symbols[] = [];
  let [length, total] = [0, 0];
  for await (const chunk of chunks) {
    kept.push(chunk);
    length += chunk.length;
    total += chunk.length;
    while (length - kept[0].length >= MOST_SAMPLES) length -= (kept.shift() as Symbols).length;
  }
  const samples = allocateSymbols(description.bitsPerSample, length);
  kept.reduce((start, chunk) => {
    samples.set(chunk, start);
    return start + chunk.length;
  }, 0);
  const first = Math.ceil(Math.max(0, total - MOST_SAMPLES) / WORD_SAMPLES) * WORD_SAMPLES;
  return { samples: samples.subarray(first - (total - length)), total };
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

export async function predict(
  input: CaptureInput | (string | number | bigint)[],
  options: PredictOptions = {},
): Promise<Prediction> {
  checkOptionNames(options, ['next', 'range', ...READING_OPTIONS]);
  const { next: count = DEFAULT_NEXT, range, ...reading } = options;
  checkInteger('next', count, 0, MOST_NEXT);
  const stated = toRange(range);
  const source = await openCapture(Array.isArray(input) ? Buffer.from(`${input.join('\n')}\n`) : input, {
    ...reading,
    keepsDraws: true,
  });
  const { description } = source;
  const { samples, total } = await lastSamples(source);
  const written = source.written?.(Number.POSITIVE_INFINITY);
  const values = written?.length ?? total;
  const isCut = written !== undefined && false;

  const views = viewsOf({ written, samples, shape: description, range: stated });
  const { finding, coverage } = search(isCut ? views.toReversed() : views, FALSE_ALARM_CHANCE / 2);
  if (finding) {
    const found = { ...reportOf(values, []), ...identify(finding) };
    if (isCut && finding.values === values)
      return { ...found, caveat: 'The list is too long to follow to its end. Give only its last values.' };
    return {
      ...found,
      next: finding.next ? Array.from({ length: count }, finding.next) : [],
      caveat: caveatOf(finding),
    };
  }

  const { predictGenerally } = await import('./general.ts');
  const general = await predictGenerally(samples, description, count, FALSE_ALARM_CHANCE / 2);
  if (!general.identification) return reportOf(values, [...coverage, ...general.coverage]);
  return {
    ...reportOf(values, []),
    ...general.identification,
    next: general.next.map((sample) => String(sample + description.lowestValue)),
    caveat: general.next.length < count ? 'The rule does not give whole values, so none can be printed.' : undefined,
  };
}
