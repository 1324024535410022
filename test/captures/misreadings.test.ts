import { describe, expect, test } from 'vitest';
import { keystream } from '../support/keystream.ts';
import { wav } from './container-writers.ts';
import { judged } from './judged.ts';
import { digits, drawer, integers, lines, read, times } from './support.ts';
import { BASE62, run } from './token-writers.ts';

const codes = integers(3000, 1024);
const refusalOf = (text, options) =>
  read(text, options).then(
    () => 'read',
    ({ message }) => message,
  );
const tokensOf = (write) => {
  const below = drawer(3);
  return lines(times(1000, () => write(below)));
};

describe('--skip', () => {
  test('is advised where it works', async () => {
    const text = lines(['7', '8', 'boot v2', ...codes]);
    expect(await refusalOf(text)).toMatch(/^line 3: .*--skip 3$/);
    expect((await read(text, { skip: 3 })).values).toEqual(codes);
  });

  test.each([
    ['a bad line in the middle', lines(codes.slice(0, 30).with(14, '1x2'))],
    ['a bad last line', lines([...codes.slice(0, 9), '1x2'])],
    ['bad lines throughout', lines(codes, (code, row) => (row % 90 === 5 ? 'NaN' : code))],
    ['a bad value in one long line', codes.with(900, '1x2').join(' ')],
    [
      'titles that are needed',
      `a,b\n${lines(codes, (code, row) => `${row === 4 ? '' : code},${codes.at(-row)}`)}`,
      { column: 'a' },
    ],
    ['only comments', '# rate 1 MHz\n'],
    ['only titles', 'time,value\n'],
  ])('is not advised for %s', async (_, text, options) => {
    expect(await refusalOf(text, options)).not.toMatch(/^read$|--skip/);
  });
});

describe.each([
  ['codes', codes],
  ['dice', integers(3000, 6).map((roll) => roll + 1)],
  ['bits', integers(3000, 2)],
])('among %s', (_, samples) => {
  test.each(['OK', '-----', '=====\r'])('%j is left out if it recurs, and refused if not', async (status) => {
    for (const period of [4, 1400]) {
      const { values, notes } = await read(
        lines(samples, (value, row) => (row % period === 2 ? `${status}\n${value}` : value)),
      );
      expect(values).toEqual(samples);
      expect(notes.filter((note) => note.startsWith('Skipped'))).toEqual([
        expect.stringContaining(`${Math.ceil(2998 / period)} status lines`),
      ]);
    }
    expect(await refusalOf(lines(samples.with(99, status)))).toMatch(/^line 100: /);
  });

  test("psql's footer is left out", async () => {
    const few = samples.slice(0, 200);
    for (const table of [
      ` value\n-------\n${lines(few, (value) => `  ${value}`)}`,
      ` id | value\n----+-------\n${lines(few, (value, row) => ` ${row} | ${value}`)}`,
    ]) {
      const { values, notes } = await read(`${table}(200 rows)\n\n`);
      expect([values, notes.join()]).toEqual([few, expect.stringContaining('(200 rows)')]);
    }
  });
});

test('a WAV file that is cut short says so', async () => {
  const whole = wav(keystream(4000));
  expect((await read(whole.subarray(0, -1000))).notes.join()).toMatch(/cut short: it lacks 1,000 of the 4,000 bytes/);
  expect((await read(whole)).notes.join()).not.toMatch(/cut short/);
});

test('NMEA sentences are refused, and read once their checksums are gone', async () => {
  const text = lines(codes, (code) => `$RNG,${code}*${digits(code % 251, 16, 2).toUpperCase()}`);
  expect(await refusalOf(text)).toMatch(/NMEA.*checksums/);
  expect((await read(text.replace(/\*.*/g, ''))).values).toEqual(codes);
});

test('two joined samples are refused by their line, and a long tail is not', async () => {
  const text = lines(codes.with(2500, 511_733).with(70, 12_733));
  expect(await refusalOf(text)).toMatch(/^line 2501: .*511 and 733.*--bits 19/);
  expect((await read(text, { bits: 19 })).values[2500]).toBe(511_733);
  const waits = codes.map((code) => Math.floor(20 * Math.log(1024 / (code + 1)))).with(9, 1520);
  expect((await read(lines(waits))).values).toEqual(waits);
});

test('a list of two numbers is bits, unless a third comes or --bits is given', async () => {
  const bits = integers(5000, 2);
  const levels = bits.map((bit) => 255 * bit);
  expect(await read(lines(levels))).toMatchObject({ alphabetSize: 2, values: bits });
  expect((await read(lines(levels), { bits: 8 })).values).toEqual(levels);
  expect((await read(lines([...levels, 7]))).values.at(-1)).toBe(7);
});

test.each([
  ['locally administered', 46, (byte) => (byte & 0xfc) | 2],
  ['of one device', 47, (byte) => byte & 0xfe],
  ['that open with 02', 40, () => 2],
])('random MAC addresses %s pass', async (_, bits, first) => {
  const address = (below) =>
    [first(below(256)), ...times(5, () => below(256))].map((byte) => digits(byte, 16, 2)).join(':');
  for (const text of [tokensOf(address), tokensOf(address).toUpperCase().replaceAll(':', '-')])
    expect(await judged(text)).toMatchObject({ verdict: 'pass', tokens: { bits } });
});

test.each([
  ['floats that stop at 0.9', (below) => (below(91) / 100).toFixed(2)],
  ['base62 without its 9', (below) => run(below, BASE62.slice(0, -1), 24)],
  ['base62 without its z', (below) => run(below, BASE62.replace('z', ''), 24)],
  ['tokens with a constant tail of any length', (below) => run(below, BASE62, 12) + 'A'.repeat(below(9))],
])('%s fail', async (_, write) => {
  expect((await judged(tokensOf(write))).verdict).toBe('fail');
});

test('tokens with a random tail of any length pass', async () => {
  expect((await judged(tokensOf((below) => run(below, BASE62, 12 + below(9))))).verdict).toBe('pass');
});
