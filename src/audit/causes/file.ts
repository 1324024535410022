// Faults of a file, or of the way that it was read, which say nothing of the source.
import { findDamage } from '../../sources/capture/words/damage.ts';
import { describeWords, findWordLayout, optionsFor } from '../../sources/capture/words/layout.ts';
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import { counted } from '../wording.ts';
import type { Fault } from './fault.ts';

/** Formats whose samples are a file's bytes, and those that spell bytes as text. */
const BINARY_FORMATS: string[] = ['binary', 'u8'];
const SPELT_FORMATS: string[] = ['hex', 'hexdump', 'base64'];
/** Of bytes that are compared by their places. */
const LANE_BYTES = 4096;
/** Of the values that one place of a word takes. Fewer are too few for the other place to be called far from full. */
const LEAST_LANE_VALUES = 32;
/** Low bits of so many different samples are all 0 by chance next to never. */
const LEAST_PADDED_VALUES = 16;
/** One stuck bit is more likely a fault than padding. */
const LEAST_PADDING_BITS = 2;

function wordLayout(bytes: Uint8Array, format: string): Fault | undefined {
  const asBinary = BINARY_FORMATS.includes(format) ? '' : 'save the bytes as binary, and ';
  const layout = findWordLayout(bytes);
  if (layout) {
    return {
      name: 'Word layout',
      evidence: `The bytes form ${describeWords(layout)}.`,
      remedy: `If those are the samples, ${asBinary}give ${optionsFor(layout)}.`,
    };
  }
  // A converter's words on an offset use their top bits, but one byte of each pair is still far from full.
  const [even, odd] = [0, 1].map(
    (place) => new Set(bytes.subarray(0, LANE_BYTES).filter((_, index) => index % 2 === place)).size,
  );
  if (Math.max(even, odd) < Math.max(LEAST_LANE_VALUES, 2 * Math.min(even, odd))) return undefined;
  return {
    name: 'Word layout',
    evidence: 'Every second byte takes few values.',
    remedy: `If the samples are wider than a byte, ${asBinary}give --format, such as u16le or i16le.`,
  };
}

function padding(symbols: Symbols, { bitsPerSample, alphabetSize }: SourceDescription): Fault | undefined {
  const used = (symbols as Uint32Array).reduce((bits, symbol) => bits | symbol, 0);
  const zeroCount = 31 - Math.clz32(used & -used);
  if (
    bitsPerSample <= 8 ||
    alphabetSize !== 2 ** bitsPerSample ||
    zeroCount < LEAST_PADDING_BITS ||
    new Set(symbols.subarray(0, LANE_BYTES)).size < LEAST_PADDED_VALUES
  )
    return undefined;
  return {
    name: 'Word layout',
    evidence: `The lowest ${counted(zeroCount, 'bit')} of every sample are 0.`,
    remedy: `If they only pad a narrower sample, give --shift ${zeroCount}. Otherwise they are stuck.`,
  };
}

export function fileFaults(symbols: Symbols, description: SourceDescription): Fault[] {
  const { format, alphabetSize } = description;
  const areBytes =
    alphabetSize === 256 && symbols instanceof Uint8Array && [...BINARY_FORMATS, ...SPELT_FORMATS].includes(format);
  const damage = areBytes ? findDamage(symbols) : undefined;
  if (damage) return [{ name: damage.name, evidence: `${damage.evidence}.`, remedy: `${damage.remedy}.` }];
  const layout = areBytes ? wordLayout(symbols, format) : padding(symbols, description);
  return layout ? [layout] : [];
}
