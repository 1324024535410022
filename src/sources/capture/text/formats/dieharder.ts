// dieharder's text format: a header that gives the radix, the count and the width, and then one number a line.

import { type Batch, badCapture, type Reading, type ValueStream } from '../../reading.ts';
import { declaredAlphabet, MOST_SAMPLE_BITS } from '../../samples/alphabet.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled, withoutHeader } from '../lines.ts';
import { readNumbers } from '../scanners/numbers.ts';
import type { FramedFormat } from './format.ts';

const HEADER: RegExp = /^\s*type:\s*(\w)\s+count:\s*(\d+)\s+numbit:\s*(\d+)\s*$/;
const RADIXES: Record<string, number> = { d: 10, i: 10, u: 10, x: 16, o: 8, b: 2 };

function headerOf(lines: string[]): string[] {
  return lines.filter(isFilled).slice(0, 3);
}

async function* checkCount(batches: AsyncIterable<Batch>, promised: number): AsyncGenerator<Batch> {
  let count = 0;
  let lastLine: number | undefined;
  for await (const batch of batches) {
    if (batch.values.length === 0) continue;
    lastLine = batch.lineOf?.(Math.min(batch.values.length - 1, promised - count));
    count += batch.values.length;
    if (count > promised)
      throw badCapture(`line ${lastLine}: more numbers follow the ${promised} that the header counts`);
    yield batch;
  }
  if (count > 0 && count < promised)
    throw badCapture(`line ${lastLine}: the numbers end after ${count}, but the header's count is ${promised}`);
}

function claims({ cells }: Fields): boolean {
  return HEADER.test(headerOf(cells).join('\n'));
}

function read(fields: Fields, reading: Reading): ValueStream {
  const header = headerOf(fields.cells);
  const [, type, count, bits] = HEADER.exec(header.join('\n')) ?? [];
  const radix = RADIXES[type.toLowerCase()];
  if (radix === undefined || Number(bits) < 1 || Number(bits) > MOST_SAMPLE_BITS) {
    throw badCapture('a dieharder header must give an integer type and a numbit of 1 to 32');
  }
  const headerLines = fields.cells.indexOf(header[header.length - 1]) + 1;
  const stream = readNumbers(
    'dieharder',
    { ...fields, headerLines, cells: withoutHeader(fields.cells, headerLines) },
    { radix },
    reading,
  );
  return {
    ...stream,
    batches: checkCount(stream.batches, Number(count)),
    alphabet: declaredAlphabet(Number(bits), false, reading),
  };
}

export const dieharder: FramedFormat = {
  name: 'dieharder',
  sign: 'no header has the lines "type:", "count:" and "numbit:"',
  claims,
  read,
};
