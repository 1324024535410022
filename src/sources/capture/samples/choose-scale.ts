// Decides from a survey what kind of numbers a capture holds, and so how they become symbols.
import { invalidArgument } from '../../../core/error.ts';
import { counted } from '../../figures.ts';
import type { Symbols } from '../../samples.ts';
import { setsWidth } from '../options.ts';
import { type Batch, badCapture, type Reading } from '../reading.ts';
import { alphabetOfWidth, inferredAlphabet, MOST_SAMPLE_BITS } from './alphabet.ts';
import { codeOf, gridScale, type Levels } from './grid.ts';
import { quantizedScale, wouldBeUneven } from './quantize.ts';
import { integerScale, outOfRange, QUANTIZE_ADVICE, type Scale, scaleOf } from './scale.ts';
import type { Survey } from './survey.ts';
import { findUnitLevels, unitScale } from './unit.ts';
import { bitFields, wideScale, wordScale } from './wide.ts';

const WIDEST_WORD = 64;
/** Fewer fractions are damage among whole numbers. */
const LEAST_SHARE_OF_FRACTIONS = 0.1;
/** Fewer values may be the first of a wider source. -1 and 1 are bits however few they are. */
const LEAST_VALUES_FOR_TWO_LEVELS = 32;

export function lowBitsScale(lowBits: number, { options: { shift = 0 }, notes }: Reading): Scale {
  if (shift + lowBits > WIDEST_WORD) throw invalidArgument('--low-bits plus --shift', `at most ${WIDEST_WORD}`);
  notes.push(`Kept the lowest ${counted(lowBits, 'bit')} of each sample.`);
  const holds = (value: number): boolean => Math.abs(value) <= 2 ** WIDEST_WORD;
  return { alphabet: alphabetOfWidth(lowBits, false), holds, toSymbols: (batch) => bitFields(batch, [shift], lowBits) };
}

/** Two numbers, such as a pin's 0 and 255, are the names of a bit's values. */
function twoLevelScale(low: number, high: number, { notes }: Reading): Scale {
  notes.push(`Only ${low} and ${high} occur, so read them as 0 and 1. If the samples are wider, give --bits.`);
  const scale = scaleOf(
    inferredAlphabet(2),
    (value) => Number(value === high),
    (value) => value === low || value === high,
  );
  function toSymbols(batch: Batch): Symbols {
    const other = batch.isInRange ? undefined : batch.values.find((value) => !scale.holds(value));
    if (other !== undefined)
      throw badCapture(`${other} follows samples that were all ${low} or ${high}. If it is a true sample, give --bits`);
    return scale.toSymbols(batch);
  }
  return { ...scale, toSymbols };
}

function scaleOfIntegers(survey: Survey, reading: Reading): Scale {
  const { bits, shift = 0, lowBits } = reading.options;
  const { lowest, highest } = survey;
  if (lowBits !== undefined) return lowBitsScale(lowBits, reading);
  reading.notes.push(`The values run from ${lowest.value} to ${highest.value}.`);
  const mayBeTwoLevels = survey.count >= LEAST_VALUES_FOR_TWO_LEVELS || survey.isSigns();
  if (mayBeTwoLevels && highest.value - lowest.value > 1 && survey.hasOnlyEnds() && !setsWidth(reading.options))
    return twoLevelScale(lowest.value, highest.value, reading);
  const alphabet =
    bits === undefined ? survey.inferAlphabet(shift, reading.pace === 'live') : alphabetOfWidth(bits, lowest.value < 0);
  const isWide = alphabet.bitsPerSample > MOST_SAMPLE_BITS || (!survey.isExact() && lowest.value < highest.value);
  if (isWide && bits === undefined) return wideScale(survey, reading);
  const scale = integerScale(alphabet, shift);
  for (const end of [lowest, highest]) if (!scale.holds(end.value)) throw outOfRange(end, alphabet, shift);
  return isWide ? wordScale(alphabet.bitsPerSample + shift, lowest.value < 0, false, reading) : scale;
}

export function notWhole({ firstFraction }: Survey): Error {
  return badCapture(`${firstFraction?.place}: ${firstFraction?.value} is not a whole number. ${QUANTIZE_ADVICE}`);
}

/** Keeps the low bits of the symbols of `scale`. */
function withLowBits(scale: Scale, reading: Reading): Scale {
  const { lowBits } = reading.options;
  if (lowBits === undefined) return scale;
  const low = lowBitsScale(lowBits, reading);
  return { ...low, holds: scale.holds, toSymbols: (batch) => low.toSymbols({ values: scale.toSymbols(batch) }) };
}

function hasFewFractions(values: number[]): boolean {
  return (
    values.filter((value) => !Number.isInteger(value)).length <= Math.max(1, LEAST_SHARE_OF_FRACTIONS * values.length)
  );
}

function scaleOfFractions(survey: Survey, levels: Levels, reading: Reading): Scale {
  const { quantize, bits, shift } = reading.options;
  const hasFractions = survey.firstFraction !== undefined;
  // A constant must reach the audit to fail it.
  if (survey.lowest.value === survey.highest.value)
    return scaleOf(
      inferredAlphabet(2),
      () => 0,
      (value) => value === survey.lowest.value,
    );

  if (quantize === undefined && hasFewFractions(levels.values) && hasFewFractions(survey.firstValues))
    throw notWhole(survey);
  const grid = hasFractions ? levels.findGrid(survey) : undefined;
  const found =
    hasFractions && (quantize !== undefined || !(bits || shift)) ? findUnitLevels(survey, levels.values) : undefined;
  // Volts may lie between 0 and 1 too, but on a grid that is coarser than their digits, or in a part of that range.
  const span = survey.highest.value - survey.lowest.value;
  const codes = grid && survey.converted((value) => codeOf(value, grid));
  // An even spread over a part is no signal, but a generator that never gives the rest.
  const mayBeSignal = quantize !== undefined || !codes?.fillsRange();
  const isVolts =
    grid &&
    found &&
    (Math.round(grid.step * found.count) > 1 || (mayBeSignal && !survey.couldMiss(span + grid.step, 1)));
  const unit = isVolts ? undefined : found;
  if (unit && (quantize === undefined || wouldBeUneven(unit, quantize, survey)))
    return withLowBits(unitScale(unit, reading), reading);
  if (quantize !== undefined) return withLowBits(quantizedScale(survey, quantize, grid, reading), reading);
  if (!grid || !codes) throw notWhole(survey);
  return gridScale(grid, scaleOfIntegers(codes, reading), reading);
}

/** `levels` holds the different values, if any is a fraction. */
export function chooseScale(survey: Survey, levels: Levels, reading: Reading): Scale {
  if (!survey.firstFraction && reading.options.quantize === undefined) return scaleOfIntegers(survey, reading);
  return { ...scaleOfFractions(survey, levels, reading), takesFractions: true };
}
