// From values to samples: in one pass where the format fixes the alphabet, and after a survey where it does not.
import { invalidArgument } from '../../../core/error.ts';
import { counted } from '../../figures.ts';
import type { Symbols } from '../../samples.ts';
import { setsWidth } from '../options.ts';
import {
  type Alphabet,
  type Batch,
  badCapture,
  NO_SAMPLES,
  placeOf,
  type Reading,
  type ValueStream,
} from '../reading.ts';
import { bitsOfRange } from './alphabet.ts';
import { chooseScale, lowBitsScale, notWhole } from './choose-scale.ts';
import { Levels } from './grid.ts';
import { refuseJoined } from './joined.ts';
import { integerScale, outOfRange, type Scale } from './scale.ts';
import type { Spool } from './spool.ts';
import { Survey } from './survey.ts';
import { refuseRounded, wordScale } from './wide.ts';

/** A live source's range is plain once each value has had this many chances to come: one stays away once in e^14. */
const LIVE_SAMPLES_A_VALUE = 14;
const LEAST_LIVE_SAMPLES = 100;
/** A wider range is not waited for. */
const MOST_LIVE_SAMPLES = 2000;

export interface Samples {
  format: string;
  alphabet: Alphabet;
  chunks: AsyncIterable<Symbols>;
}

/** Checks that the values of each batch have symbols, unless its decoder or a survey already has. */
async function* toSymbols(
  batches: AsyncIterable<Batch>,
  scale: Scale,
  format: string,
  reading: Reading,
): AsyncGenerator<Symbols> {
  const { shift = 0 } = reading.options;
  const { alphabetSize } = scale.alphabet;
  let count = 0;
  for await (const batch of batches) {
    const { values } = batch;
    if (values.length === 0) continue;
    const fillsType =
      !(values instanceof Float64Array) && alphabetSize * 2 ** shift === 2 ** (8 * values.BYTES_PER_ELEMENT);
    if (!batch.isInRange && !fillsType) {
      const survey = new Survey(count);
      survey.add(batch);
      if (survey.firstFraction && !scale.takesFractions) throw notWhole(survey);
      if (survey.clippedCount > 0 || !scale.holds(survey.lowest.value) || !scale.holds(survey.highest.value)) {
        const index = values.findIndex((value) => !scale.holds(value));
        const advice = format === 'u8' ? '; to cut packed bits into samples, add --format binary' : '';
        if (index !== -1)
          throw outOfRange(
            { value: values[index], place: placeOf(batch, index, count) },
            scale.alphabet,
            shift,
            advice,
          );
      }
    }
    count += values.length;
    yield scale.toSymbols(batch);
  }
}

/** Says so if a named format is wider than all of its samples need. */
async function* notingUnusedBits(
  batches: AsyncIterable<Batch>,
  alphabet: Alphabet,
  { options: { shift = 0 }, notes }: Reading,
): AsyncGenerator<Batch> {
  const survey = new Survey();
  let used = 0;
  for await (const batch of batches) {
    if (used < alphabet.bitsPerSample && batch.values.length > 0) {
      survey.add(batch);
      const lowest = alphabet.lowestValue < 0 ? Math.min(survey.lowest.value, -1) : 0;
      used = Math.max(1, bitsOfRange(lowest, survey.highest.value) - shift);
    }
    yield batch;
  }
  if (survey.lowest.value < survey.highest.value && !survey.couldMiss(2 ** used, alphabet.alphabetSize)) {
    notes.push(
      `Every sample fits in ${counted(used, 'bit')}. The unused bits count against the source unless you give --bits ${used}.`,
    );
  }
}

function hasSeenEnough(
  survey: Survey,
  spool: Spool,
  { settlesEarly }: ValueStream,
  { pace, options }: Reading,
): boolean {
  if (pace !== 'live')
    return spool.hasFilledMemory && (pace === 'pipe' || (settlesEarly === true && options.quantize === undefined));
  if (options.bits !== undefined || options.lowBits !== undefined) return survey.count > 0;
  const span = survey.highest.value - survey.lowest.value + 1;
  const isOwnRange = survey.stopsShortOf(bitsOfRange(survey.lowest.value, survey.highest.value));
  const wanted = isOwnRange ? LIVE_SAMPLES_A_VALUE * span : 0;
  return survey.count >= Math.max(LEAST_LIVE_SAMPLES, Math.min(wanted, MOST_LIVE_SAMPLES));
}

/** A clipped sample is read as the most extreme value that was not. */
function clamped(batch: Batch, { lowest, highest, clippedCount }: Survey): Batch {
  if (clippedCount === 0) return batch;
  const clamp = (value: number): number => (Number.isFinite(value) ? value : value < 0 ? lowest.value : highest.value);
  return { ...batch, values: Float64Array.from(batch.values, clamp) };
}

async function surveyed(stream: ValueStream, reading: Reading, spool: Spool): Promise<[Scale, AsyncIterable<Batch>]> {
  const { options, notes } = reading;
  const survey = new Survey();
  const levels = new Levels();
  const iterator = stream.batches[Symbol.asyncIterator]();
  while (!spool.isWhole && !hasSeenEnough(survey, spool, stream, reading)) {
    const { done, value: batch } = await iterator.next();
    spool.isWhole = done === true;
    if (done) break;
    if (survey.count === 0 && options.quantize === undefined) refuseRounded(batch);
    const hadFractions = survey.firstFraction !== undefined;
    const earlierEnds = [survey.lowest.value, survey.highest.value];
    survey.add(batch);
    if (survey.firstFraction) {
      if (!hadFractions) levels.add({ values: Float64Array.from(earlierEnds) });
      levels.add(batch);
      // Without this, a long capture of volts would be read to its end only to be refused.
      const mayBeUnit = survey.lowest.value >= 0 && survey.highest.value <= 1;
      if (levels.areTooMany && !mayBeUnit && options.quantize === undefined) throw notWhole(survey);
    }
    await spool.keep(batch, survey);
  }
  if (survey.count === 0) throw badCapture(NO_SAMPLES);
  if (stream.format === 'decimal' && !setsWidth(options)) refuseJoined(survey);
  if (survey.clippedCount > 0)
    notes.push(`Read ${counted(survey.clippedCount, 'clipped sample')} (∞) as the highest or lowest value.`);

  async function* all(): AsyncGenerator<Batch> {
    for await (const batch of spool.replay()) yield clamped(batch, survey);
    for (let next = await iterator.next(); !next.done; next = await iterator.next()) yield clamped(next.value, survey);
  }
  return [chooseScale(survey, levels, reading), all()];
}

/** The scale, where the format and the options leave nothing to learn from the values. */
function declaredScale({ alphabet, isFullWidth, format }: ValueStream, reading: Reading): Scale | undefined {
  const { bits, shift = 0, lowBits, quantize } = reading.options;
  if (quantize !== undefined || !(alphabet || isFullWidth)) return undefined;
  if (lowBits !== undefined) {
    if (alphabet && lowBits > alphabet.bitsPerSample) {
      throw invalidArgument('--low-bits', `at most ${alphabet.bitsPerSample}, the width of a sample`, lowBits);
    }
    return lowBitsScale(lowBits, reading);
  }
  if (alphabet) return integerScale(alphabet, shift);
  return bits === undefined ? wordScale(64, format.startsWith('i'), false, reading) : undefined;
}

export async function toSamples(stream: ValueStream, reading: Reading, spool: Spool): Promise<Samples> {
  const { options, notes } = reading;
  if (options.shift) notes.push(`Dropped the lowest ${counted(options.shift, 'bit')} of each sample.`);
  const declared = declaredScale(stream, reading);
  const mayBeNarrower =
    stream.alphabet?.inferred === false && options.bits === undefined && options.lowBits === undefined;
  const [scale, batches] = declared
    ? [declared, mayBeNarrower ? notingUnusedBits(stream.batches, declared.alphabet, reading) : stream.batches]
    : await surveyed(stream, reading, spool);
  const { alphabet } = scale;
  // Separate digits are read as numbers, in case a 2 comes late.
  const isBits =
    stream.format === 'decimal' &&
    alphabet.inferred &&
    alphabet.alphabetSize === 2 &&
    alphabet.lowestValue === 0 &&
    !options.shift;
  return {
    format: isBits ? 'bits' : stream.format,
    alphabet,
    chunks: toSymbols(batches, scale, stream.format, reading),
  };
}
