// What happens to bytes that are handled as text on their way to a file. The samples cannot be had back.
import { isUtf8 } from 'node:buffer';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** Chance puts a carriage return before this many line feeds once in 2^32 captures. */
const LEAST_LINE_FEEDS = 4;
/** Among this many random bytes, a given value is missing less than once in 10^10 captures. */
const BYTES_TO_SHOW_EVERY_VALUE = 6000;
/** Half of all random bytes are above 127, and this many of those are next to never valid UTF-8. */
const LEAST_HIGH_BYTES = 64;
/** The characters of a code page lie in a few of Unicode's blocks of 256. */
const MOST_UNICODE_BLOCKS = 16;

export interface Damage {
  name: string;
  evidence: string;
  remedy: string;
}

const KEEP_AS_BYTES =
  "Capture it again as bytes, without a string between: PowerShell 5's > and Python's print both decode";

function countOf(bytes: Uint8Array, test: (byte: number, index: number) => boolean): number {
  return bytes.filter(test).length;
}

function textMode(bytes: Uint8Array): Damage | undefined {
  const lineFeeds = countOf(bytes, (byte) => byte === LINE_FEED);
  const pairs = countOf(bytes, (byte, index) => byte === LINE_FEED && bytes[index - 1] === CARRIAGE_RETURN);
  const values = new Set(bytes);
  const gainedReturns = pairs >= LEAST_LINE_FEEDS && pairs === lineFeeds;
  const lostReturns = bytes.length >= BYTES_TO_SHOW_EVERY_VALUE && values.size === 255 && !values.has(CARRIAGE_RETURN);
  if (!gainedReturns && !lostReturns) return undefined;
  return {
    name: 'Text mode',
    evidence: gainedReturns
      ? 'Every byte 0A follows a 0D, so the bytes were written in text mode'
      : 'Only the byte 0D never occurs, so the bytes passed through a file or a terminal in text mode',
    remedy: 'Capture it again in binary mode: open the file with "wb", and set a serial port to raw',
  };
}

function decodedAsUtf8(bytes: Uint8Array): Damage | undefined {
  // The opening may end within a character.
  const whole = bytes.subarray(0, bytes.findLastIndex((byte) => byte < 128) + 1);
  if (countOf(whole, (byte) => byte > 127) < LEAST_HIGH_BYTES || !isUtf8(whole)) return undefined;
  return {
    name: 'UTF-8',
    evidence: 'The bytes are valid UTF-8, so they were decoded as text and saved again',
    remedy: KEEP_AS_BYTES,
  };
}

function decodedAsUtf16(bytes: Uint8Array): Damage | undefined {
  const highPlace = { fffe: 1, feff: 0 }[Buffer.from(bytes.subarray(0, 2)).toString('hex')];
  const blocks = new Set(bytes.filter((_, index) => index % 2 === highPlace));
  if (highPlace === undefined || bytes.length < 2 * LEAST_HIGH_BYTES || blocks.size > MOST_UNICODE_BLOCKS)
    return undefined;
  return {
    name: 'UTF-16',
    evidence: 'The bytes are UTF-16, so they were decoded as text and saved again',
    remedy: KEEP_AS_BYTES,
  };
}

export function findDamage(bytes: Uint8Array): Damage | undefined {
  return decodedAsUtf16(bytes) ?? decodedAsUtf8(bytes) ?? textMode(bytes);
}
