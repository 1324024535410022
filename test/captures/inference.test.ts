import { describe, expect, test } from 'vitest';
import { keystream } from '../support/keystream.ts';
import { firstDifference, integers, lines, read, wrap } from './support.ts';

const bell = (count, centre) => {
  const parts = integers(4 * count, 100);
  return Array.from(
    { length: count },
    (_, at) => centre - 198 + parts.slice(4 * at, 4 * at + 4).reduce((sum, part) => sum + part),
  );
};
const from = (lowest, size, count = 5000) => integers(count, size).map((value) => value + lowest);

describe('the alphabet of a list', () => {
  test.each([
    ['dice', from(1, 6), { bitsPerSample: 3, alphabetSize: 6, lowestValue: 1 }],
    ['digits', from(0, 10), { alphabetSize: 10, lowestValue: 0 }],
    ['1 to 256', from(1, 256), { bitsPerSample: 8, alphabetSize: 256, lowestValue: 1 }],
    ['-1 to 1', from(-1, 3), { alphabetSize: 3, lowestValue: -1 }],
    ['a few bytes', from(0, 256, 40), { alphabetSize: 256, lowestValue: 0 }],
    ['31 bits', from(1, 2 ** 31 - 2), { alphabetSize: 2 ** 31, lowestValue: 0 }],
    ['signed words', from(-(2 ** 31), 2 ** 32), { bitsPerSample: 32, lowestValue: -(2 ** 31) }],
    ['a bell', bell(5000, 512), { bitsPerSample: 10, alphabetSize: 1024, lowestValue: 0 }],
    ['a bell whose extreme comes late', [...bell(200_000, 512), 4000], { bitsPerSample: 12 }],
    ['a bell whose one negative value comes late', [...bell(200_000, 300), -1], { lowestValue: -512 }],
    ['counts that stay below 2 for long', [...integers(200_000, 2), 3], { format: 'decimal', bitsPerSample: 2 }],
  ])('%s', async (_, values, description) => {
    const capture = await read(lines(values));
    expect({ ...capture, values: [] }).toMatchObject({ ...description, inferred: true });
    expect(firstDifference(capture.values, values)).toBe(-1);
  });

  test('is what --bits says, and a value beyond it is placed', async () => {
    expect(await read(lines(from(1, 6)), { bits: 3 })).toMatchObject({
      alphabetSize: 8,
      lowestValue: 0,
      inferred: false,
    });
    await expect(read('1\n2\n\n300\n4\n', { bits: 8 })).rejects.toThrow(/^line 4: 300 is outside 0 to 255/);
  });

  test('is 10 for a run of digits', async () => {
    const values = integers(300_000, 10);
    const capture = await read(values.join(''));
    expect([capture.alphabetSize, firstDifference(capture.values, values)]).toEqual([10, -1]);
  });
});

test('signs are bits', async () => {
  const bits = integers(999, 2);
  expect(await read(lines(bits, (bit) => 2 * bit - 1))).toMatchObject({
    alphabetSize: 2,
    inferred: true,
    values: bits,
  });
});

test('one comma a line is a decimal mark if the options say so', async () => {
  const text = '2,5\n1,5\n3,5\n2,1\n';
  await expect(read(text, { quantize: 2 })).rejects.toThrow(/--format decimal/);
  expect((await read(text, { quantize: 2, format: 'decimal' })).values).toEqual([2, 0, 3, 1]);
});

test.each([1, 2 ** 64])('--quantize gives the exact top bits of draws from 0 to %d', async (top) => {
  const words = Array.from({ length: 2000 }, (_, index) => Math.imul(index + 1, 0x9e3779b1) >>> 0);
  const capture = await read(words.map((word) => `${(word / 2 ** 32) * top}\n`).join(''), { quantize: 16 });
  expect(capture.values).toEqual(words.map((word) => word >>> 16));
});

test('--quantize divides the whole range, however late its ends come', async () => {
  const capture = await read(`${'0.1\n-0.1\n'.repeat(100_000)}-1\n3\n1.5\n`, { quantize: 2 });
  expect([capture.head.slice(0, 2), capture.values.slice(-3)]).toEqual([
    [1, 0],
    [0, 3, 2],
  ]);
});

describe('bytes whose top bit is never set', () => {
  test.each([
    ['bits', from(0, 2), { bitsPerSample: 1 }],
    ['dice', from(1, 6), { alphabetSize: 6, lowestValue: 1 }],
  ])('may be %s', async (_, values, description) => {
    expect(await read(Buffer.from(values))).toMatchObject({ ...description, format: 'u8', inferred: true, values });
  });

  test('otherwise need --bits', async () => {
    const bytes = Buffer.from(from(0, 16));
    await expect(read(bytes)).rejects.toThrow(/--bits 4/);
    expect(await read(bytes, { bits: 4 })).toMatchObject({ bitsPerSample: 4, inferred: false });
    expect(await read(bytes, { bits: 8 })).toMatchObject({ bitsPerSample: 8, inferred: false });
    await expect(read(bytes, { bits: 3 })).rejects.toThrow(/^sample \d+: \d+ is outside 0 to 7/);
  });

  test('may be a bell that looks like text', async () => {
    const values = bell(5000, 1000).map((value) => Math.round(value / 12));
    expect(await read(Buffer.from(values), { bits: 8 })).toMatchObject({ format: 'binary', values });
  });

  test('may be spelt in hex', async () => {
    const values = from(0, 2);
    expect(await read(values.map((bit) => `0${bit}`).join(' '))).toMatchObject({
      format: 'hex',
      bitsPerSample: 1,
      values,
    });
  });

  test('may be the quiet start of packed bytes', async () => {
    const capture = await read(Buffer.concat([Buffer.from(integers(600_000, 2)), keystream(10)]));
    expect([capture.bitsPerSample, capture.values.length]).toEqual([8, 600_010]);
  });
});

test('a named format keeps its width, and says when less would do', async () => {
  const capture = await read(new Uint8Array(Uint16Array.from(from(0, 4096)).buffer), { format: 'u16le' });
  expect(capture).toMatchObject({ bitsPerSample: 16, inferred: false, notes: [expect.stringContaining('--bits 12')] });
});

test.each([
  ['zeros', Buffer.alloc(5001), 0, 5001],
  ['ones', Buffer.alloc(5001, 0xff), 0xff, 5001],
  ['0101...', Buffer.alloc(5001, 0x55), 0x55, 5001],
  ['1010...', Buffer.alloc(5001, 0xaa), 0xaa, 5001],
  ['line feeds', Buffer.alloc(5001, 10), 10, 5001],
  ['the digit 0', '0'.repeat(5001), 0, 5001],
  ['the digit 1, one a line', '1\n'.repeat(5001), 1, 5001],
  ['1023', '1023\n'.repeat(5001), 1023, 5001],
  ['-7', '-7, '.repeat(5001), -7, 5001],
  ['a voltage', '3.3\n'.repeat(5001), 0, 5001],
  ['a column', lines(Array(5001).keys(), (row) => `${row},255`), 255, 5001],
  ['hex', wrap('ff'.repeat(5001), 60), 0xff, 5001],
  ['hex pairs', '0x00, '.repeat(5001), 0, 5001],
  ['base64', wrap(Buffer.alloc(100_001).toString('base64'), 76), 0, 100_001],
  ['base64 of 0101...', `${Buffer.alloc(5001, 0x55).toString('base64')}\n`, 0x55, 5001],
  ['hex of 1010...', wrap('AA'.repeat(5001), 60), 0xaa, 5001],
  ['base64 of ones', wrap(Buffer.alloc(5001, 255).toString('base64'), 76), 255, 5001],
  ['a dump', `00000000  ${'00 '.repeat(8)} ${'00 '.repeat(8)} |................|\n*\n00001000\n`, 0, 4096],
])('constant data is read, so that an audit can fail it: %s', async (_, input, value, count) => {
  const { values, alphabetSize } = await read(input);
  expect([new Set(values), values.length]).toEqual([new Set([value]), count]);
  expect(alphabetSize).toBeGreaterThan(1);
});

test('packed bytes get no note', async () => {
  for (const size of [1, 2, 3, 63, 64, 5000]) expect((await read(keystream(size, 3), { bits: 8 })).notes).toEqual([]);
});

test('numbers of the digits 1 to 6 in a narrow range are not dice', async () => {
  const values = from(511, 6);
  expect((await read(lines(values))).values).toEqual(values);
});
