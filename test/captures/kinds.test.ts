import { execFileSync } from 'node:child_process';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import { keystream } from '../support/keystream.ts';
import { lacksProgram } from '../support/outside.ts';
import { digits, firstDifference, integers, lines, read, rowsOf, wrap } from './support.ts';
import { grid, WRITERS } from './writers.ts';

describe.each(Object.entries(WRITERS))('%s', (_, [format, write]) => {
  // The larger size spans several blocks in every notation.
  test.each([96, 140_000])('of %i bytes', async (size) => {
    const bytes = keystream(size, size);
    const capture = await read(write(bytes));
    expect(capture).toMatchObject({ format, bitsPerSample: 8, alphabetSize: 256 });
    expect(firstDifference(capture.values, bytes)).toBe(-1);
  });

  test('with any line ending or byte-order mark', async () => {
    const bytes = keystream(640);
    const text = write(bytes);
    const saved = [
      ...['\r\n', '\r', '\r\r\n', ' \n'].map((ending) => text.replaceAll('\n', ending)),
      ...['utf-8', 'utf-16le', 'utf-16be'].map((encoding) => iconv.encode(text, encoding, { addBOM: true })),
    ];
    for (const input of saved) expect((await read(input)).values).toEqual([...bytes]);
  });
});

const DUMPS = [
  ...[
    'xxd',
    'xxd -a',
    'xxd -u -g1',
    'xxd -g4 -c32',
    'xxd -e',
    'xxd -b',
    'xxd -d',
    'hexdump',
    'hexdump -C',
    'hexdump -x',
  ],
  ...['od', 'od -x', 'od -b', 'od -tx1z', 'od -Ax -tx4', 'od -Ad -tx8', 'od -tu1', 'od -tu2', 'od -tu4'],
];

test.skipIf(['xxd', 'hexdump', 'od'].some(lacksProgram)).each(DUMPS)('a dump by %s', async (command) => {
  const [program, ...args] = command.split(' ');
  const repeats = Buffer.concat([
    keystream(100),
    Buffer.alloc(command.includes('xxd') ? 999 : 600_000),
    keystream(99, 1),
    Buffer.alloc(70, 255),
  ]);
  const short = program === 'xxd' || args.includes('-C') ? [keystream(11)] : [];
  for (const bytes of [keystream(70_001), keystream(64), keystream(43), repeats, ...short]) {
    const capture = await read(execFileSync(program, args, { input: bytes, maxBuffer: 2 ** 24 }));
    expect([capture.format, bytes.length, firstDifference(capture.values, bytes)]).toEqual([
      'hexdump',
      bytes.length,
      -1,
    ]);
  }
});

describe('bits', () => {
  const bits = integers(400_000, 2);
  test.each([
    ['in one line', bits.join('')],
    ['one a line', lines(bits)],
    ['with commas', bits.join(', ')],
    ['in groups', grid(rowsOf(bits, 8), 8, (group) => group.join(''), ' ')],
    ['as literals', lines(rowsOf(bits, 8), (group) => `0b${group.join('')}`)],
    ['under their count', `1000\n${wrap(bits.join(''), 64)}`],
    ['under a short first line', `${bits.slice(0, 24).join('')}\n${wrap(bits.slice(24).join(''), 25)}`],
  ])('%s', async (_, text) => {
    const capture = await read(text);
    expect(capture).toMatchObject({ format: 'bits', bitsPerSample: 1 });
    expect(firstDifference(capture.values, bits)).toBe(-1);
  });

  test('that lost their leading zeros need their width', async () => {
    const values = integers(500, 256);
    const text = values.map((value) => value.toString(2)).join(' ');
    await expect(read(text)).rejects.toThrow(/width with --bits/);
    expect((await read(text, { bits: 8 })).values).toEqual(values);
  });

  test('are cut into samples by --bits, and the rest is reported', async () => {
    const capture = await read('000111010 11', { bits: 3, format: 'bits' });
    expect(capture.values).toEqual([0, 7, 2]);
    expect(capture.notes).toContain('Left out 2 bits at the end, too few for a sample.');
  });
});

test.each([
  ['0x and 8 digits', 32, (value) => `0x${digits(value, 16, 8)}`],
  ['8 digits', 32, (value) => digits(value, 16, 8)],
  ['%x', 32, (value) => value.toString(16)],
  ['3 digits', 12, (value) => digits(value, 16, 3)],
])('hex words of %s are samples', async (_, bitsPerSample, write) => {
  const values = integers(2000, 2 ** bitsPerSample);
  expect(await read(lines(values, write))).toMatchObject({ format: 'hex', bitsPerSample, values });
});

test('a dieharder file has the width that its header gives', async () => {
  const values = integers(100, 2 ** 20);
  const capture = await read(`#====\n# generator x\ntype: d\ncount: 100\nnumbit: 31\n${lines(values)}`);
  expect(capture).toMatchObject({ format: 'dieharder', bitsPerSample: 31, inferred: false, values });
});

test('fractions read alike with points, commas and exponents', async () => {
  const volts = integers(3000, 2_000_001).map((value) => (value - 1e6) / 1e6);
  const expected = (await read(lines(volts), { quantize: 8 })).values;
  const comma = (value) => value.toFixed(6).replace('.', ',');
  for (const text of [
    lines(volts, comma),
    `Spannung\n${lines(volts, (value) => `"${comma(value)}"`)}`,
    lines(volts, (value, row) => `${comma(row / 1000)} ${comma(value)}`),
    volts.map(comma).join(' '),
    lines(volts, (value) => value.toExponential().replace('-', '−').replace('e−', 'E-')),
  ]) {
    expect((await read(text, { quantize: 8 })).values).toEqual(expected);
  }
});

test('a column is chosen by its title in any case, by a commented title, or by its number', async () => {
  const [left, right] = [integers(50, 256, 1), integers(50, 256, 2)];
  const rows = lines(left, (value, row) => `${value}, ${right[row]}`);
  await expect(read(`Left,Right\n${rows}`)).rejects.toThrow(/1 \("Left"\), 2 \("Right"\).*--column/);
  await expect(read(rows)).rejects.toThrow(/--column/);
  await expect(read(rows, { column: 3 })).rejects.toThrow(/--column must be/);
  expect((await read(`Left,Right\n${rows}`, { column: 'right' })).values).toEqual(right);
  expect((await read(`# left,right\n${rows}`, { column: 'left' })).values).toEqual(left);
  expect((await read(rows, { column: '2' })).values).toEqual(right);
  expect((await read(rows, { format: 'decimal' })).values).toEqual(left.flatMap((value, row) => [value, right[row]]));
});

test.each([
  ['addresses in hex', (word, row) => `${digits(0x2000_0000 + 4 * row, 16, 8)} ${digits(word, 16, 8)}`],
  ['an index in hex', (word, row) => `0x${digits(row, 16, 4)},0x${digits(word, 16, 8)}`],
  ['a sequence number that wraps', (word, row) => `${row % 16},${word}`],
])('a column of %s is left out', async (_, write) => {
  const values = integers(3000, 2 ** 32);
  expect(await read(lines(values, write))).toMatchObject({ format: 'csv', values });
});

test('durations are samples, though their title says time', async () => {
  const values = integers(500, 64).map((jitter) => 900 + jitter);
  expect((await read(`sample,time_ns\n${lines(values, (value, row) => `${row},${value}`)}`)).values).toEqual(values);
  await expect(read(`time_ns,core\n${lines(values, (value) => `${value},0`)}`)).rejects.toThrow(/--column/);
});

test.each([2, 5, 10])('dice in groups of %i are rolls', async (width) => {
  const values = integers(600, 6).map((value) => value + 1);
  const groups = rowsOf(values, width).map((group) => group.join(''));
  for (const text of [lines(groups), grid(groups, 3, String, ' ')]) {
    expect(await read(text)).toMatchObject({ alphabetSize: 6, values });
  }
});

test.each([
  [16, 4],
  [2, 16],
])('12-bit samples in radix %i, padded to %i digits, are not cut up by --bits', async (radix, width) => {
  const values = integers(800, 2 ** 12);
  const text = grid(values, 8, (value) => digits(value, radix, width), ' ');
  expect((await read(text, { bits: 12 })).values).toEqual(values);
});

describe('lines with no value', () => {
  const values = integers(100_000, 256);
  const emptyLineNotes = async (text) => (await read(text)).notes.filter((note) => note.includes('no value'));

  test.each([
    ['blank', 'value', String, ''],
    ['an empty quoted cell', 'value', String, '""'],
    ['a row of empty cells', 'time,value', (value, row) => `${row},${value}`, ','],
  ])('are counted: %s', async (_, title, write, gap) => {
    const text = `${title}\n${lines(values, (value, row) => (row % 1000 === 500 ? gap : write(value, row)))}# end\n`;
    for (const ending of ['\n', '\r\n']) {
      expect(await emptyLineNotes(text.replaceAll('\n', ending))).toEqual([
        'Skipped 100 lines with no value among the samples.',
      ]);
    }
  });

  test('are not counted before or after the samples', async () => {
    for (const text of [`\n# rate\n\n${lines(values)}\n \n`, values.join('\r\n'), JSON.stringify(values, null, 2)]) {
      expect(await emptyLineNotes(text)).toEqual([]);
    }
  });
});

describe('volts', () => {
  const codes = integers(60_000, 2 ** 10);
  const scope = (volts) => `TIME,CH1\n${lines(volts, (value, row) => `${row * 1e-6},${value}`)}`;

  test.each([
    ['about zero', -512, (code) => (code * 0.004).toFixed(3)],
    ['printed roughly', 0, (code) => ((code * 3.3) / 1023).toFixed(3)],
    ['with exponents', -100, (code) => (code * 7.8125e-4).toExponential(5)],
  ])("%s are read as the converter's codes", async (_, lowest, write) => {
    const expected = codes.map((code) => code + lowest);
    const capture = await read(scope(expected.map(write)));
    expect([capture.alphabetSize, firstDifference(capture.values, expected)]).toEqual([2 ** 10, -1]);
  });

  test('that leave their grid need --quantize', async () => {
    const volts = codes.map((code) => code / 4).with(50_000, 0.125);
    await expect(read(scope(volts))).rejects.toThrow(/not a whole number.*--quantize/);
    expect((await read(scope(volts), { quantize: 4 })).values).toHaveLength(volts.length);
  });

  test('far from zero get no top bits that seem stuck', async () => {
    const bell = codes.map((code, row) => (code >> 4) + (codes.at(-row) % 64) - 63);
    const capture = await read(scope(bell.map((code) => (2.5 + code * 0.0004).toFixed(4))));
    expect([capture.bitsPerSample, firstDifference(capture.values, bell)]).toEqual([7, -1]);
    expect(capture.notes).toContainEqual(expect.stringContaining('codes, with 2.5 as 0.'));
  });

  test('that leave their grid are divided by --quantize as finely as it asks', async () => {
    const idle = integers(40_000, 2).map((bit) => bit / 2);
    const capture = await read(scope([...idle, ...codes.map((code) => code / 1023)]), { quantize: 8 });
    expect(new Set(capture.values).size).toBe(256);
  });

  test('are not seen in one damaged bit', async () => {
    await expect(read(lines(integers(500, 2).with(99, 0.5)))).rejects.toThrow(/^line 100: 0.5 is not a whole number/);
  });

  test('get no gaps from --quantize', async () => {
    const few = integers(5000, 183);
    const capture = await read(scope(few.map((code) => ((code - 92) * 0.004).toFixed(3))), { quantize: 8 });
    expect(firstDifference(capture.values, few)).toBe(-1);
  });
});
