import { Readable } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BitPacker } from '../../src/sources/bit-packer.ts';
import { openCapture } from '../../src/sources/capture/index.ts';
import { allocateSymbols } from '../../src/sources/samples.ts';
import { keystream } from '../support/keystream.ts';
import { digits, firstDifference, integers, lines, read, wrap } from './support.ts';

const width = fc.integer({ min: 1, max: 32 });
const bitOrder = fc.constantFrom('msb', 'lsb');
const sizes = fc.array(fc.integer({ min: 1, max: 300 }), { minLength: 1 });

function* pieces(array, lengths) {
  for (let start = 0, turn = 0; start < array.length; turn++) {
    const end = start + lengths[turn % lengths.length];
    yield array.subarray(start, end);
    start = end;
  }
}

const bitsOf = (values, bits, order) =>
  Array.from(values, (value) =>
    order === 'lsb' ? [...digits(value, 2, bits)].reverse().join('') : digits(value, 2, bits),
  ).join('');

test('the packer writes the bits of each symbol in order, in any chunking, and keeps the rest', () => {
  fc.assert(
    fc.property(width, bitOrder, fc.nat(700), sizes, (bitsPerSample, order, count, lengths) => {
      const symbols = allocateSymbols(bitsPerSample, count);
      symbols.set(integers(count, 2 ** bitsPerSample, count));
      const packer = new BitPacker({ bitsPerSample, bitOrder: order });
      const bytes = Buffer.concat(Array.from(pieces(symbols, lengths), (piece) => packer.pack(piece)));
      const rest = packer.leftoverBitCount === 0 ? '' : digits(packer.leftoverBits, 2, packer.leftoverBitCount);
      expect(bitsOf(bytes, 8, 'msb') + rest).toBe(bitsOf(symbols, bitsPerSample, order));
    }),
    { numRuns: 400 },
  );
});

test('the packer does not copy plain bytes', () => {
  const bytes = keystream(10);
  expect(new BitPacker({ bitsPerSample: 8, bitOrder: 'msb' }).pack(bytes)).toBe(bytes);
});

test('cutting packed bits into samples keeps the bit stream', async () => {
  await fc.assert(
    fc.asyncProperty(width, bitOrder, fc.uint8Array({ minLength: 4 }), async (bits, order, bytes) => {
      const { values } = await read(bytes, { format: 'binary', bits, bitOrder: order });
      expect(bitsOf(values, bits, order)).toBe(
        bitsOf(bytes, 8, order).slice(0, bytes.length * 8 - ((bytes.length * 8) % bits)),
      );
    }),
  );
});

test('integers of every binary format come back, after any header and shift', async () => {
  const word = fc.tuple(fc.constantFrom('UInt', 'Int'), fc.constantFrom(2, 4), fc.constantFrom('LE', 'BE'));
  await fc.assert(
    fc.asyncProperty(
      word,
      fc.nat(9),
      fc.nat(15),
      fc.integer({ min: 20, max: 999 }),
      async ([sign, size, order], skip, shift, length) => {
        const bytes = keystream(length, length);
        const format = `${sign[0]}${8 * size}${order}`.toLowerCase();
        const { values, notes } = await read(bytes, { format, skip, shift });
        const words = Array.from({ length: Math.floor((length - skip) / size) }, (_, at) =>
          bytes[`read${sign}${order}`](skip + at * size, size),
        );
        expect(values).toEqual(words.map((value) => Math.floor(value / 2 ** shift)));
        expect(notes.some((note) => note.startsWith('Left out'))).toBe((length - skip) % size !== 0);
      },
    ),
  );
});

test('any list of integers comes back', async () => {
  const list = fc.array(fc.oneof(fc.integer(), fc.integer({ min: -9, max: 9 })), { minLength: 1, size: 'medium' });
  await fc.assert(
    fc.asyncProperty(list, fc.constantFrom('\n', '\r\n', '\r', ' ', ', ', '\t', ';'), async (values, separator) => {
      expect((await read(values.join(separator), { format: 'decimal' })).values).toEqual(values);
    }),
  );
});

test('the chunks of a pipe change nothing', async () => {
  const bytes = keystream(140_000);
  const inputs = [
    bytes,
    ...[wrap(bytes.toString('hex'), 64), lines(bytes, (byte, row) => `${row};${byte}\r`)].map((text) =>
      Buffer.from(text),
    ),
  ];
  inputs.push(Buffer.from(`\ufeff${lines(bytes)}`, 'utf16le'));
  for (const input of inputs) {
    const { values, ...description } = await read(input);
    const check = async (lengths) => {
      const { values: piped, ...rest } = await read(Readable.from(pieces(input, [...lengths, 9001])));
      expect([rest, firstDifference(piped, values)]).toEqual([description, -1]);
    };
    await fc.assert(fc.asyncProperty(sizes, check), { numRuns: 4 });
  }
});

test('a list too long for memory comes back from its temporary file', async () => {
  // One fraction makes every value take 8 bytes.
  const block = Buffer.from('0 1 2 3\n'.repeat(2 ** 16));
  const input = [Buffer.from('0.5 1 2 3\n'), ...Array(20).fill(block), Buffer.from('0 1 2 4\n')];
  const source = await openCapture(Buffer.concat(input), { format: 'decimal', quantize: 2 });
  let count = 0;
  let wrongCount = 0;
  for await (const symbols of source.chunks) for (const symbol of symbols) if (symbol !== count++ % 4) wrongCount++;
  expect([count, wrongCount, source.progress()]).toEqual([4 * (20 * 2 ** 16 + 2), 0, 1]);
});

test('an endless stream is closed when its reader leaves, even before the first chunk', async () => {
  const endless = new Readable({ read: () => endless.push(keystream(65_536)) });
  await (await openCapture(endless)).chunks[Symbol.asyncIterator]().return();
  expect(endless.destroyed).toBe(true);
});
