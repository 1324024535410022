// Binary captures with no header of their own.
import { invalidArgument } from '../../../core/error.ts';
import { counted } from '../../figures.ts';
import { type BinaryFormat, setsWidth, type WordFormat } from '../options.ts';
import { badCapture, type Reading, type ValueStream } from '../reading.ts';
import { declaredAlphabet } from '../samples/alphabet.ts';
import { type Opened, open, slice } from '../streams.ts';
import { readBytes } from './bytes.ts';
import { findDamage } from './damage.ts';
import { describeWords, findWordLayout, integerLayout, optionsFor } from './layout.ts';
import { readPacked } from './packed.ts';
import { readWords, wordBytesOf } from './words.ts';

/** Fewer than one packed capture in 10^10 opens with this much text. */
const LEAST_HEADING_BYTES = 20;
const MOST_HEADING_BYTES = 4096;

/** A logger's heading, as PuTTY writes one, would otherwise count as samples. */
function refuseHeading(start: Buffer): void {
  const [heading] = /^(?:[ -~\t]*\r?\n)+/.exec(start.toString('latin1', 0, MOST_HEADING_BYTES)) ?? [''];
  if (heading.length < LEAST_HEADING_BYTES || !/[a-z]{3}/i.test(heading)) return;
  throw badCapture(
    `this binary capture opens with ${heading.length} bytes of text. Give --skip ${heading.length} to pass them, or --skip 0 to read them as samples`,
  );
}

/** The format gives the width, and unused bits count against the source, unless the words plainly hold bits or dice. */
export async function readNamedWords(opened: Opened, format: WordFormat, reading: Reading): Promise<ValueStream> {
  const words = readWords(opened, format, reading);
  if (format === 'u8') return readBytes(format, opened.bytes, reading);
  if (format[0] === 'f' || (!setsWidth(reading.options) && integerLayout(opened.start, format).isPlain)) return words;
  const width = 8 * wordBytesOf(format);
  if (width === 64) return { ...words, isFullWidth: true };
  return { ...words, alphabet: declaredAlphabet(width, format[0] === 'i', reading) };
}

function readUnnamed(opened: Opened, reading: Reading): ValueStream | Promise<ValueStream> {
  const damage = findDamage(opened.start);
  if (damage) {
    throw badCapture(
      `this file is damaged, so it says nothing of its source. ${damage.evidence}. ${damage.remedy}. To read it as it is, give --format binary`,
    );
  }
  const layout = reading.options.bits === undefined ? findWordLayout(opened.start) : undefined;
  if (layout === undefined) return readBytes(undefined, opened.bytes, reading);
  if (!layout.isPlain) {
    throw badCapture(
      `the bytes form ${describeWords(layout)}. Give ${optionsFor(layout)} if those are the samples, or --format binary if the other bits are stuck`,
    );
  }
  reading.notes.push(`The bytes form ${describeWords(layout)}. If each byte is a sample, give --format binary.`);
  return readWords(opened, layout.format, reading);
}

export async function readBinary(whole: Opened, reading: Reading): Promise<ValueStream> {
  const { skip, column } = reading.options;
  const format = reading.options.format as BinaryFormat | undefined;
  if (column !== undefined) throw invalidArgument('--column', 'left out for a binary capture');
  if (skip === undefined && format === undefined) refuseHeading(whole.start);
  if (skip) reading.notes.push(`Skipped the first ${counted(skip, 'byte')}.`);
  const opened = skip ? await open(slice(whole.bytes, skip), reading) : whole;
  if (format === 'binary') return readPacked(format, opened.bytes, 8, reading);
  return format === undefined ? readUnnamed(opened, reading) : readNamedWords(opened, format, reading);
}
