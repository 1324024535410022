// Captures in which two things that look alike must be told apart.
import { expect, test } from 'vitest';
import { npy } from './container-writers.ts';
import { judged } from './judged.ts';
import { drawer, firstDifference, integers, lines, packed, read, times } from './support.ts';
import { BASE62, run, uuid } from './token-writers.ts';

const values = integers(600, 1024);

test.each([
  ['bars inside commas', (value, row) => `${row},5|13|${row % 7},${value}`],
  ['bars inside quotes', (value, row) => `${row},"a|b",${value}`],
  ['semicolons inside commas', (value, row) => `${row},ok;hot,${value}`],
  ['commas inside bars', (value, row) => `${row}|a,b,c|${value}`],
  ['decimal commas inside bars', (value, row) => `${row}|0,0${row}|${value}`],
])('an untitled table with %s is parted at the outer mark', async (_, write) => {
  expect(firstDifference((await read(lines(values, write), { column: 3 })).values, values)).toBe(-1);
});

test('rows that commas and bars part equally well need titles', async () => {
  const text = lines(values, (value, row) => `${row},${value},3|4`);
  await expect(read(text, { column: 2 })).rejects.toThrow(/Add a line of titles/);
  expect(firstDifference((await read(`n,value,flags\n${text}`, { column: 2 })).values, values)).toBe(-1);
});

test.each([
  [['no', 'yes'], ''],
  [['off', 'on'], '12:00:01.5 -> '],
  [['dark blue', 'dark red', 'light blue'], ''],
  [['Ace of Hearts', 'Ace of Spades', 'King of Hearts', 'King of Spades'], ''],
])('%j are labels', async (names, prefix) => {
  const symbols = values.map((value) => value % names.length);
  const { values: found } = await read(lines(symbols, (symbol) => prefix + names[symbol]));
  expect(firstDifference(found, symbols)).toBe(-1);
});

test('a few tokens that recur are no status lines, and fail', async () => {
  const below = drawer();
  const pool = times(40, () => `sk_${run(below, BASE62, 12)}`);
  expect((await judged(lines(times(1500, () => pool[below(40)])))).verdict).toBe('fail');
});

test.each([
  ['base57', '23456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz'],
  ["Flickr's base58", '123456789abcdefghijkmnopqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ'],
])('16 bytes in %s pass', async (_, alphabet) => {
  const [below, base] = [drawer(), BigInt(alphabet.length)];
  const write = () => {
    const number = BigInt(`0x${run(below, '0123456789abcdef', 32)}`);
    return times(22, (place) => alphabet[Number((number / base ** BigInt(21 - place)) % base)]).join('');
  };
  expect((await judged(lines(times(1000, write)))).verdict).toBe('pass');
});

test('UUIDs of two versions are refused', async () => {
  const below = drawer();
  await expect(read(lines(times(200, (row) => uuid(below, row % 2 ? 4 : 7))))).rejects.toThrow(/versions 4 and 7/);
});

test('a NumPy file holds one whole array', async () => {
  const file = npy('<i4', [600], packed(Int32Array, values));
  await expect(read(Buffer.concat([file, file]))).rejects.toThrow(/after its first array/);
  await expect(read(file.subarray(0, -8))).rejects.toThrow(/cut short/);
});
