import { checkNoArguments } from './extra-arguments.ts';
import type { WordSource } from './word-source.ts';

const HEX_CODES: Uint8Array = Uint8Array.from('0123456789abcdef', (digit) => digit.charCodeAt(0));
const DASH: number = '-'.charCodeAt(0);

const hex = (word: number, shift: number): number => HEX_CODES[(word >> shift) & 15];

/** A version 4 UUID (RFC 9562): the next 16 bytes in order, with the version and variant bits set. */
export function uuid(source: WordSource, first?: unknown, second?: unknown, third?: unknown): string {
  if (first !== undefined || second !== undefined) checkNoArguments('uuid()', first, second, third);
  const at = source.claim(16);
  const a = source.wordAt(at);
  const b = (source.wordAt(at + 4) & 0xff0fffff) | 0x00400000;
  const c = (source.wordAt(at + 8) & 0xffffff3f) | 0x00000080;
  const d = source.wordAt(at + 12);
  // One call makes a flat string. Joining pieces takes several times as long.
  // biome-ignore format: a line for each group of digits
  return String.fromCharCode(
    hex(a, 4), hex(a, 0), hex(a, 12), hex(a, 8), hex(a, 20), hex(a, 16), hex(a, 28), hex(a, 24), DASH,
    hex(b, 4), hex(b, 0), hex(b, 12), hex(b, 8), DASH,
    hex(b, 20), hex(b, 16), hex(b, 28), hex(b, 24), DASH,
    hex(c, 4), hex(c, 0), hex(c, 12), hex(c, 8), DASH,
    hex(c, 20), hex(c, 16), hex(c, 28), hex(c, 24),
    hex(d, 4), hex(d, 0), hex(d, 12), hex(d, 8), hex(d, 20), hex(d, 16), hex(d, 28), hex(d, 24),
  );
}
