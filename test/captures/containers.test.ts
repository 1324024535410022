import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { keystream } from '../support/keystream.ts';
import { npy, wav } from './container-writers.ts';
import { firstDifference, integers, lines, packed, read, times } from './support.ts';

const bytes = keystream(120_000);
const wordsOf = (size, readOne) => times(bytes.length / size, (index) => readOne(index * size, size));
const expectValues = async (input, options, values) =>
  expect(firstDifference((await read(input, options)).values, values)).toBe(-1);

describe('WAV', () => {
  const signed = (size) => wordsOf(size, (at) => bytes.readIntLE(at, size));

  test.each([16, 24, 32])('of %i bits', (bits) => expectValues(wav(bytes, { bits }), {}, signed(bits / 8)));
  test('of 8 bits', () => expectValues(wav(bytes, { bits: 8 }), {}, bytes));
  test('among tags', () =>
    expectValues(wav(bytes.subarray(0, 600), { tags: 'Lavf60\0' }), {}, signed(2).slice(0, 300)));
  test('from a pipe, with no length', () => expectValues(wav(bytes, { length: 2 ** 32 - 1 }), {}, signed(2)));

  test('gives the channel that is chosen', async () => {
    const stereo = wav(bytes, { channels: 2, bits: 24 });
    await expect(read(stereo)).rejects.toThrow(/1 \("left"\), 2 \("right"\).*--column/);
    await expectValues(
      stereo,
      { column: 'right' },
      signed(3).filter((_, index) => index % 2 === 1),
    );
    await expectValues(stereo, { column: [1, 2] }, signed(3));
  });

  test('can still be read as plain words', () => expectValues(wav(bytes), { format: 'i16le', skip: 44 }, signed(2)));
});

describe('NumPy', () => {
  const dice = integers(6000, 6).map((roll) => roll + 1);

  test.each([
    ['<i8', packed(BigInt64Array, dice.map(BigInt))],
    ['>i4', packed(Int32Array, dice).swap32()],
    ['|u1', Buffer.from(dice)],
    ['<f4', packed(Float32Array, dice)],
  ])('of type %s', (type, data) => expectValues(npy(type, [dice.length], data), {}, dice));

  test('gives rows, or the column that is chosen, in either order of storage', async () => {
    await expectValues(npy('|u1', [600, 10], Buffer.from(dice)), {}, dice);
    await expectValues(
      npy('|u1', [3000, 2], Buffer.from(dice)),
      { column: 2 },
      dice.filter((_, index) => index % 2 === 1),
    );
    await expectValues(npy('<u2', [3000, 2], packed(Uint16Array, dice), true), { column: 2 }, dice.slice(3000));
  });
});

describe('JSON', () => {
  const few = [...bytes.subarray(0, 500)];
  test.each([
    ['a list among fields', JSON.stringify({ rate: 1000, range: [0, 255], data: few, ok: true })],
    ['a deep list', JSON.stringify({ result: { random: { data: few } }, id: 7 }, null, 2)],
    ['a reply in a fence', `\`\`\`json\n${JSON.stringify({ data: few, ok: true }, null, 2)}\n\`\`\`\n`],
    ['records', JSON.stringify(few.map((value, t) => ({ t, value })))],
    ['indented pairs', JSON.stringify({ data: [...few.entries()] }, null, 2)],
    ['hex strings', JSON.stringify({ data: few.map((byte) => byte.toString(16).padStart(2, '0')) })],
    ['one reply a line', lines([0, 100, 200, 300, 400], (at) => JSON.stringify({ at, data: few.slice(at, at + 100) }))],
  ])('of %s', (_, text) => expectValues(text, {}, few));
});

describe('64-bit words', () => {
  const words = wordsOf(8, (at) => bytes.readBigUInt64BE(at));
  const halves = wordsOf(4, (at) => bytes.readUInt32BE(at));

  test.each([
    ['in decimal', lines(words), {}],
    ['in signed decimal', lines(words, (word) => BigInt.asIntN(64, word)), {}],
    ['in JSON', `{"data": [${words}]}`, {}],
    ['in binary', packed(BigUint64Array, words), { format: 'u64le' }],
    ['in signed, big-endian binary', bytes, { format: 'i64be' }],
  ])('are read exactly %s', (_, input, options) => expectValues(input, options, halves));

  test.each([0, 5, 28, 40])('give their low bits after a shift of %i', (shift) =>
    expectValues(
      lines(words),
      { shift, lowBits: 12 },
      words.map((word) => Number((word >> BigInt(shift)) % 4096n)),
    ),
  );

  test('give their top bits', () =>
    expectValues(
      lines(words),
      { shift: 48, bits: 16 },
      words.map((word) => Number(word >> 48n)),
    ));
});

test('--low-bits keeps the low bits of negative samples, of bytes and of times', async () => {
  await expectValues('-1\n-2\n5\n', { lowBits: 2 }, [3, 2, 1]);
  await expectValues(
    bytes,
    { lowBits: 3 },
    bytes.map((byte) => byte % 8),
  );
  await expectValues(
    lines(bytes, (byte, row) => 1_799_000_000_000_000_000n + BigInt(256 * row + byte)),
    { lowBits: 8 },
    bytes,
  );
});

test('floats from 0 to 1 have the levels of their places, however --quantize asks', async () => {
  const codes = integers(5000, 1e6);
  const text = lines(codes, (code) => (code / 1e6).toFixed(6));
  for (const options of [{}, { quantize: 32 }])
    expect(await read(text, options)).toMatchObject({ alphabetSize: 1e6, values: codes });
  expect((await read(text, { quantize: 4 })).alphabetSize).toBe(16);
});

test('singles in their shortest digits have 24 bits', async () => {
  const codes = integers(3000, 2 ** 24);
  const shortest = (single) =>
    [6, 7, 8, 9].map((digits) => Number(single.toPrecision(digits))).find((value) => Math.fround(value) === single);
  await expectValues(
    lines(codes, (code) => shortest(code / 2 ** 24)),
    {},
    codes,
  );
});

test('gzip is unpacked, and the options describe what it holds', async () => {
  await expectValues(gzipSync(`x\n${lines(bytes)}`), {}, bytes);
  await expectValues(
    gzipSync(bytes),
    { format: 'u16be' },
    wordsOf(2, (at) => bytes.readUInt16BE(at)),
  );
});

const latin1 = bytes.toString('latin1');

test.each([
  ['gzip that is cut short', gzipSync(bytes).subarray(0, 9000), /gzip file is damaged/],
  ['MATLAB', Buffer.concat([Buffer.from('MATLAB 5.0 MAT-file'), bytes]), /MATLAB/],
  ['compressed WAV', wav(bytes, { encoding: 7, bits: 8 }), /PCM/],
  ['complex NumPy', npy('<c16', [10], bytes.subarray(0, 160)), /NumPy/],
  ['JSON that is cut short', '{"data": [1, 2, 3', /cut short/],
  ['a NaN', packed(Float64Array, [0.5, Number.NaN]), /sample 2 is not a number/, { format: 'f64le' }],
  ['bytes written in text mode', Buffer.from(latin1.replaceAll('\n', '\r\n'), 'latin1'), /text mode/],
  ['bytes read in text mode', Buffer.from(latin1.replace(/\r\n?/g, '\n'), 'latin1'), /text mode/],
  ['bytes decoded as UTF-8', Buffer.from(bytes.toString()), /UTF-8/],
  ['bytes encoded as UTF-8', Buffer.from(latin1), /UTF-8/],
  ["bytes through PowerShell's >", Buffer.from(`\ufeff${latin1}`, 'utf16le'), /UTF-16/],
])('%s is refused by name', (_, input, message, options) =>
  expect(read(input, options)).rejects.toMatchObject({
    code: 'INVALID_INPUT',
    message: expect.stringMatching(message),
  }),
);
