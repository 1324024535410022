// The first format to claim an opening reads it, so a stricter one comes before any whose characters include its own.
import { base64 } from './base64.ts';
import { bits } from './bits.ts';
import { characters } from './characters.ts';
import { decimal } from './decimal.ts';
import { dieharder } from './dieharder.ts';
import { digits } from './digits.ts';
import { dump } from './dump.ts';
import type { FramedFormat, TextFormat } from './format.ts';
import { gdb } from './gdb.ts';
import { hex } from './hex.ts';
import { labels } from './labels.ts';
import { octal } from './octal.ts';
import { tokens } from './tokens.ts';

export const FRAMED_FORMATS: FramedFormat[] = [dieharder, gdb, dump];

/** These read the fields that are left of a list, a log or a table. */
export const NOTATIONS: TextFormat[] = [labels, bits, octal, digits, decimal, tokens, hex, base64, characters];
