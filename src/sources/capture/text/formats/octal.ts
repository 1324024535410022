// Octal numbers. Only Python's 0o tells them from decimal ones.

import { shareOf } from '../../../tallies.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { presentValues } from '../fields/kind.ts';
import { MAJORITY } from '../lines.ts';
import { readNumbers } from '../scanners/numbers.ts';
import type { TextFormat } from './format.ts';

function claims({ cells }: Fields): boolean {
  return shareOf(presentValues(cells), (value) => /^0o[0-7]+$/.test(value)) >= MAJORITY;
}

function read(fields: Fields, reading: Reading): ValueStream {
  return readNumbers('octal', fields, { radix: 8 }, reading);
}

export const octal: TextFormat = { name: 'octal', claims, read };
