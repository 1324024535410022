// Whether a capture is text, and that text without what terminals and serial ports add to it.
// biome-ignore-all lint/suspicious/noControlCharactersInRegex: those additions are control characters.

import { textDecoder } from '../../../files/text.ts';
import { counted } from '../../figures.ts';
import type { Reading } from '../reading.ts';
import type { Opened } from '../streams.ts';

export type Text = AsyncIterable<string>;

/** Random bytes are 38% printable; a serial log may open with line noise. */
const LEAST_PRINTABLE_SHARE = 0.9;
/** Text with fewer line ends than one in this many characters has none to speak of. */
const LONGEST_PLAIN_LINE = 1000;
/** No notation uses these marks, and passwords come in lines. */
const MOST_SHARE_OF_RARE_MARKS = 0.01;
/** Fewer random bytes than this may happen to be valid UTF-8, or text with a NUL. */
const LEAST_UNUSUAL_TEXT = 16;
const SAMPLE_BYTES: number = 2 ** 14;

const COLOUR_CODE: RegExp = /\x1b\[[\d;]{0,40}[mK]/g;
const UNFINISHED_COLOUR_CODE: RegExp = /\x1b(\[[\d;]{0,40})?$/;
const LONGEST_COLOUR_CODE = 43;
/** The NUL that ends a C string, or those that pad a memory card's last block. */
const LOOSE_NULS: RegExp = /(?<=[\r\n]|[!-~]{2})\0(?!\0)|\0(?=[\r\n])|\0{16,}/g;

/** A byte-order mark is not enough: one packed capture in 33,000 opens with one. */
export function isText(start: Buffer): boolean {
  // Packed 0101... is "UUUU...", which is no more base64 than any other stuck byte.
  if (start.every((byte) => byte === start[0])) return start[0] === 0x30 || start[0] === 0x31;
  const text = textDecoder(start)
    .decode(start.subarray(0, SAMPLE_BYTES), { stream: start.length > SAMPLE_BYTES })
    .replace(COLOUR_CODE, '')
    .replace(LOOSE_NULS, start.length < LEAST_UNUSUAL_TEXT ? '\0' : '');
  const countOf = (pattern: RegExp): number => text.length - text.replace(pattern, '').length;
  // A bell-shaped capture may keep within the printable bytes.
  const isUnbroken = text.length > LONGEST_PLAIN_LINE * (countOf(/[\r\n]/g) + 1);
  if (isUnbroken && countOf(/[<>?@^`~]/g) > MOST_SHARE_OF_RARE_MARKS * text.length) return false;
  if (countOf(/[\t\n\r -~]+/g) >= LEAST_PRINTABLE_SHARE * text.length) return text.length > 0;
  // Titles and tokens may be in another script.
  return text.length >= LEAST_UNUSUAL_TEXT && !isUnbroken && !/[^\P{C}\t\n\r]|\ufffd/u.test(text);
}

async function* skipLines(text: Text, lineCount: number): Text {
  let endedOnReturn = false;
  for await (const chunk of text) {
    let position: number = Number(endedOnReturn && chunk[0] === '\n');
    for (const lineEnd = /\r\n?|\n|$/g; lineCount > 0 && position < chunk.length; ) {
      lineEnd.lastIndex = position;
      const { 0: ending, index } = lineEnd.exec(chunk) as RegExpExecArray;
      position = index + ending.length;
      if (ending !== '') lineCount--;
    }
    endedOnReturn = position === chunk.length && chunk.endsWith('\r');
    if (position < chunk.length) yield chunk.slice(position);
  }
}

async function* decoded({ start, bytes }: Opened, { notes }: Reading): Text {
  const decoder = textDecoder(start);
  if (decoder.encoding !== 'utf-8') notes.push(`Read as ${decoder.encoding.toUpperCase()}, by its byte-order mark.`);
  let held = '';
  let nulCount = 0;
  for await (const chunk of bytes) {
    let text = held + decoder.decode(chunk, { stream: true });
    held = UNFINISHED_COLOUR_CODE.exec(text.slice(-LONGEST_COLOUR_CODE))?.[0] ?? '';
    if (text.includes('\x1b')) text = text.slice(0, text.length - held.length).replace(COLOUR_CODE, '');
    // A blank, so that a NUL within a number does not join its halves in silence.
    if (text.includes('\0')) {
      nulCount += text.length - text.replaceAll('\0', '').length;
      text = text.replaceAll('\0', ' ');
    }
    if (text !== '') yield text;
  }
  if (nulCount > 0) notes.push(`Left out ${counted(nulCount, 'NUL character')}.`);
  const rest = held + decoder.decode();
  if (rest !== '') yield rest;
}

export function textOf(opened: Opened, reading: Reading): Text {
  const { skip = 0 } = reading.options;
  if (skip === 0) return decoded(opened, reading);
  reading.notes.push(`Skipped the first ${counted(skip, 'line')}.`);
  return skipLines(decoded(opened, reading), skip);
}
