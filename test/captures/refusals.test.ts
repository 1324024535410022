import { expect, test } from 'vitest';
import { keystream } from '../support/keystream.ts';
import { digits, firstDifference, integers, lines, read, rowsOf, wrap } from './support.ts';

const bytes = keystream(160_000);
const dumpRow = (row, at) =>
  `${digits(16 * at, 16, 8)}: ${Buffer.from(row).toString('hex').replace(/.{4}/g, '$& ')} text`;
const wideNumbers = rowsOf(bytes.subarray(0, 1600), 16).map((row) => BigInt(`0x${Buffer.from(row).toString('hex')}`));
const few = [...bytes.subarray(0, 500)];
const CLEAN = {
  numbers: lines(bytes),
  table: `time,value\n${lines(bytes, (byte, row) => `${row},${byte}`)}`,
  log: lines(bytes, (byte) => `ch1: ${byte}`),
  bits: wrap(integers(640_000, 2).join(''), 64),
  hex: wrap(bytes.toString('hex'), 32),
  words: lines(integers(40_000, 2 ** 32), (word) => digits(word, 16, 8)),
  base64: wrap(keystream(400_000).toString('base64'), 64),
  dump: lines(rowsOf(bytes, 16), dumpRow),
};

test.each([
  ['numbers', 'a stray letter', () => '1x2'],
  ['numbers', 'a lost value', () => 'NaN'],
  ['numbers', "a spreadsheet's error", () => '#DIV/0!'],
  ['numbers', 'a second value', () => '1 234'],
  ['numbers', 'a fraction', () => '1.5'],
  ['numbers', 'a number of 64 bits', () => '18446744073709551615'],
  ['numbers', 'an endless exponent', () => '1e99999999999'],
  ['table', 'an empty cell', (line) => line.replace(/,.*/, ',')],
  ['table', 'an extra field', (line) => `${line},5`],
  ['table', 'a word', (line) => line.replace(',', ',about ')],

  ['log', 'another channel', () => 'ch2: 5'],
  ['bits', 'a 2', (line) => `${line}2`],
  ['hex', 'a stray letter', (line) => `${line.slice(1)}g`],
  ['hex', 'a lost digit', (line) => line.slice(1)],
  ['words', 'a lost digit', (line) => line.slice(1)],
  ['base64', 'a stray mark', (line) => `${line.slice(1)}!`],
  ['base64', 'a lost digit', (line) => line.slice(1)],
  ['dump', 'a stray letter', (line) => `${line.slice(0, 11)}z${line.slice(12)}`],
  ['dump', 'a wrong offset', (line) => `1${line.slice(1)}`],
])('%s with %s is refused by its line', async (kind, _, damage) => {
  const clean = CLEAN[kind].split('\n');
  for (const index of [1, 40, clean.length - 3]) {
    for (const ending of ['\n', '\r\n']) {
      const text = clean.with(index, damage(clean[index])).join(ending);
      await expect(read(text)).rejects.toThrow(new RegExp(`^line ${index + 1}: `));
    }
  }
});

test.each([
  ['nothing', '', /empty/],
  ['blank lines', ' \n\n', /empty/],
  ['only comments', '# rate 1 MHz\n', /empty/],
  ['only titles', 'time,value\n', /no samples/],
  ['prose', 'The quick brown fox jumps over the lazy dog.\n'.repeat(50), /--format/],
  ['a word before the first value', `value\nabout 5\n${CLEAN.numbers}`, /^line 2: /],
  ['full-width digits', `value\n５\n${CLEAN.numbers}`, /^line 2: /],
  ['times beside unreadable values', lines(bytes, (byte, row) => `${row},(${byte})`), /column 2 holds "\(\d+\)"/],
  [
    'packed bytes under a heading',
    Buffer.concat([Buffer.from('=~= PuTTY log of 2 March =~=\r\n'), bytes]),
    /--skip 30/,
  ],
  ['a row of totals', `${CLEAN.table}Total,99\n`, /^line 160002: /],
  ['a list that opens within a title', `data = [ 1, 2,\n${CLEAN.numbers}]`, /^line 1: /],
  ['a lost first value', `value\nn/a\n${CLEAN.numbers}`, /^line 2: /],
  ['a damaged first line of hex', `x${CLEAN.hex.slice(1)}`, /^line 1: /],
  ['a gap in a list', '1,2,3,,5,6,7,8,9', /^line 1: a value is missing/],
  ['a dump that ends in a star', `${CLEAN.dump}*\n`, /^line 10001: /],
  ['thousands commas', lines(integers(999, 65_536), (value) => value.toLocaleString('en-US')), /thousands/],
  ['thousands points', lines(integers(999, 2 ** 32), (value) => value.toLocaleString('de-DE')), /thousands/],
  [
    'thousands apostrophes',
    lines(integers(999, 65_536), (value) => `${value}`.replace(/\B(?=\d{3}$)/, "'")),
    /thousands/,
  ],
  [
    'bytes run together without leading zeros',
    lines(rowsOf(bytes, 16), (row) => row.map((byte) => byte.toString(16)).join('')),
    /^line \d: a digit is missing/,
  ],
  ['Intel HEX', ':0400000012345678E8\n:040004009ABCDEF0D4\n:00000001FF\n', /Intel HEX/],
  ['S-records', 'S107000012345678E4\nS10700049ABCDEF0D0\nS9030000FC\n', /S-records/],
  ['Verilog literals', lines(integers(99, 256), (byte) => `8'd${byte}`), /Verilog/],
  ['128-bit decimal numbers', lines(wideNumbers), /over 64 bits.*--format digits/],
  ['128-bit binary numbers', lines(wideNumbers, (value) => value.toString(2)), /over 64 bits.*--format bits/],
  ['a dump whose star hides a damaged offset', `${CLEAN.dump}*\nf00000000000\n`, /^line 10002: .*over 64 MiB/],
  ['titled rows of channels', `time,${[...few.keys()]}\nch1,${few}\n`, /column for each/],
  ['UTF-16LE without its mark', Buffer.from(lines(few), 'utf16le'), /UTF-16.*UTF-8/],
  ['UTF-16BE without its mark', Buffer.from(lines(few), 'utf16le').swap16(), /UTF-16.*UTF-8/],
  ['a short dieharder file', 'type: d\ncount: 3\nnumbit: 8\n1\n2\n', /^line 5: .*count is 3/],
  ['a long dieharder file', 'type: d\ncount: 1\nnumbit: 8\n1\n2\n3\n', /^line 5: /],
  ['a wide dieharder value', 'type: d\ncount: 2\nnumbit: 8\n1\n256\n', /^line 5: 256/],
])('%s is refused', async (_, input, message) => {
  await expect(read(input)).rejects.toMatchObject({ code: 'INVALID_INPUT', message: expect.stringMatching(message) });
});

test.each([
  ['bare octal', lines(few, (byte) => byte.toString(8)), /--format octal/, { format: 'octal' }, few],
  [
    'rows of od -An -b',
    wrap(few.map((byte) => ` ${digits(byte, 8, 3)}`).join(''), 64),
    /--format octal/,
    { format: 'octal' },
    few,
  ],
  ['a count above a list', `500\n${lines(few)}`, /^line 1: 500 .*--skip 1/, { skip: 1 }, few],
  [
    'a first value that equals the count',
    `# x\n500\n${few.join(' ')}`,
    /^line 2: .*--skip 0/,
    { skip: 0 },
    [500, ...few],
  ],
  ['two long rows', `${few}\n${few}\n`, /column for each/, { format: 'decimal' }, [...few, ...few]],
  ['two long rows set apart', `${few}${'\n'.repeat(40)}${few}`, /column for each/, { skip: 1 }, few],
  [
    'a column of bare octal',
    `n,raw\n${lines(few, (byte, row) => `${row},${byte.toString(8)}`)}`,
    /Give --column and --format octal/,
    { column: 'raw', format: 'octal' },
    few,
  ],
  ['two rows longer than a block', `${[...bytes]}\n${[...bytes]}`, /column for each/, { skip: 1 }, bytes],
])('%s is ambiguous, and an option settles it', async (_, text, message, options, values) => {
  await expect(read(text)).rejects.toMatchObject({ code: 'INVALID_INPUT', message: expect.stringMatching(message) });
  expect(firstDifference((await read(text, options)).values, values)).toBe(-1);
});

test('long rows of unequal lengths are one list, not channels', async () => {
  expect((await read(lines(rowsOf(few, 120), (row) => row.join(' ')))).values).toEqual(few);
});

test('--skip passes lines of a text, which keep their numbers', async () => {
  expect((await read('2026-03-02\r\n5\r\n6\r\n7\r\n', { skip: 2 })).values).toEqual([6, 7]);
  await expect(read(`${CLEAN.numbers}oops\n`, { skip: 100_000 })).rejects.toThrow(/^line 160001: /);
});

test.each([
  [{ bits: 33 }, /--bits/],
  [{ bits: 12 }, /--format/],
  [{ shift: 8 }, /--shift/],
  [{ skip: -1 }, /--skip/],
  [{ format: 'wav' }, /--format/],
  [{ column: 1 }, /--column/],
  [{ quantize: 4, bits: 3 }, /--quantize/],
])('%o is refused for packed bytes', async (options, message) => {
  await expect(read(bytes, options)).rejects.toMatchObject({
    code: 'INVALID_ARGUMENT',
    message: expect.stringMatching(message),
  });
});

test('text from a capture cannot drive a terminal', async () => {
  const hostile = 'x\x1b[2J\x07\u009b\u202e';
  const rows = lines(integers(200, 99), (value, row) => `${value},${(row * value) % 99}`);
  const messages = [
    ...(await read(`${hostile}\n${CLEAN.numbers}`)).notes,
    await read(`${CLEAN.numbers}${hostile}\n`).catch(({ message }) => message),
    await read(`${hostile},y\n${rows}`).catch(({ message }) => message),
  ].join(' ');
  expect(messages.match(/\\u\{1b\}/g)).toHaveLength(3);
  expect(messages).not.toMatch(/\p{C}/u);
});
