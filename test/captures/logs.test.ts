import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratchFolder } from '../support/cli.ts';
import { keystream } from '../support/keystream.ts';
import { lacksProgram } from '../support/outside.ts';
import { digits, firstDifference, integers, lines, packed, read, rowsOf, times } from './support.ts';

const bytes = keystream(6000);
const hex = (row) => Buffer.from(row).toString('hex');
const every = (period, status, write = String) =>
  lines(bytes, (byte, row) => `${row % period === period - 1 ? `${status(row)}\n` : ''}${write(byte, row)}`);

test.each([
  ['status lines', every(5, (row) => `rate = ${row} per minute`), /1,200 status lines/],
  [
    'status lines that come only after the opening',
    every(2500, (row) => `WARN: buffer ${row}% full`),
    /2 status lines/,
  ],
  ['a status line for each sample', every(1, (row) => `Reading sensor ${row}...`), /5,999 status lines/],
  ['a status of one word', every(100, () => 'timeout'), /60 status lines/],
  [
    'status lines in a log',
    every(
      50,
      (row) => `I (${row}) wifi: rssi -60`,
      (byte, row) => `I (${row}) rng: ${byte}`,
    ),
    /120 status/,
  ],
  [
    'status lines after a time',
    every(
      50,
      () => '12:00:01.5 -> battery ok',
      (byte) => `12:00:01.5 -> ${byte}`,
    ),
    /120 status/,
  ],
  [
    'titles that recur',
    `time,value\n${every(
      1500,
      () => 'time,value',
      (byte, row) => `${row},${byte}`,
    )}`,
    /4 status/,
  ],
  [
    'a counter in the prefix',
    lines(rowsOf(bytes, 8), (row, at) => `I${digits(at, 10, 5)} rng.c:42] ${hex(row)}`),
    /start of each line/,
  ],
  ['a counter in hex', lines(bytes, (byte, row) => `[${digits(row + 0xa000, 16, 4)}] ${byte}`), /start of each line/],
  ['a counter after #', lines(bytes, (byte, row) => `#${row}: ${byte}`), /start of each line/],
  ['a NUL after each line', lines(bytes, (byte) => `${byte}\r\n\0`).replaceAll('\0\n', '\0'), /6,000 NUL/],
  ['NULs that pad the file', lines(bytes) + '\0'.repeat(9000), /9,000 NUL/],
  ['a last row cut short', `${lines(bytes, (byte, row) => `${row},${byte},ok`)}600`, /last line, "600"/],
  ['a last prefix cut short', `${lines(bytes, (byte) => `value: ${byte}`)}val`, /last line, "val"/],
  ['a last number cut short', `${lines(bytes, (byte) => digits(byte, 10, 3))}2`, /last line, "2"/],
  ['a last digit of hex', `${lines(rowsOf(bytes, 16), hex)}a`, /last digit/],
  [
    'a last row of a dump cut short',
    `${lines(rowsOf(bytes, 4), (row, at) => `${digits(4 * at, 16, 8)}: ${hex(row)}`)}0000`,
    /last line/,
  ],
  [
    "LabVIEW's headers",
    'LabVIEW Measurement\t\nWriter_Version\t2\nDate\t2027/01/04\n***End_of_Header***\t\n\t\nChannels\t1\t\nSamples\t6000\t\n' +
      `X0\t0.0E+0\t\nDelta_X\t0.001\t\n***End_of_Header***\t\t\nX_Value\tVoltage\tComment\n${lines(bytes, (byte, row) => `${(row / 1000).toFixed(6)}\t${byte.toFixed(6)}`)}`,
    /"Voltage"/,
  ],
  [
    'a title above dates',
    `Rolls,\nKept by hand,\n,\nDate,Roll\n${lines(bytes, (byte, row) => `${1 + (row % 28)}-Dec-30,${byte}`)}`,
    /"Roll"/,
  ],
])('%s are left out, with a note', async (_, text, note) => {
  const { values, notes } = await read(text);
  expect(firstDifference(values, bytes)).toBe(-1);
  expect(notes.join(' ')).toMatch(note);
});

test.each([
  ['a message that comes once', (all) => all.with(3001, 'Guru Meditation')],
  ['a NUL within a number', (all) => all.with(3001, '1\x002')],
  ['a lost value that recurs', (all) => all.with(3001, 'NaN').with(4001, 'NaN')],
])('%s is refused by its line, even among status lines', (_, damage) =>
  expect(read(damage(every(5, () => 'rate ok').split('\n')).join('\n'))).rejects.toThrow(/^line 3002: /),
);

test("pandas' title 0 is left out, and a true 0 is not", async () => {
  const dice = integers(500, 6).map((roll) => roll + 1);
  expect((await read(`0\n${lines(dice)}`)).values).toEqual(dice);
  expect((await read(`0\n${lines(bytes)}`)).values).toEqual([0, ...bytes]);
});

test('a header decides the separator, and --column takes several', async () => {
  const text = `day,main,bonus,extra\n${lines(rowsOf(bytes, 2), ([a, b], row) => `${row},5|13|${b},${a},${b}`)}`;
  for (const column of ['bonus,extra', '3-4', [3, 'extra']])
    expect(firstDifference((await read(text, { column })).values, bytes)).toBe(-1);
  await expect(read(text, { column: '3,3' })).rejects.toThrow(/different columns/);
});

test("PicoScope's ∞ is a clipped sample", async () => {
  const volts = (byte) => (byte < 9 ? '-∞' : byte > 250 ? '∞' : ((byte - 128) * 0.04).toFixed(8));
  const { values, notes } = await read(
    `Time,Channel A\n(ms),(V)\n\n${lines(bytes, (byte, row) => `${row / 8},${volts(byte)}`)}`,
  );
  expect(values).toEqual(Array.from(bytes, (byte) => Math.max(9, Math.min(byte, 250)) - 128));
  expect(notes.join()).toMatch(/\d+ clipped samples/);
});

test("a scope's step is not guessed from an opening with two levels", async () => {
  const codes = [...integers(40_000, 2).map((bit) => 16 * bit), ...bytes];
  const { values } = await read(lines(codes, (code, row) => `${row},${(code * 0.02).toFixed(2)}`));
  expect(firstDifference(values, codes)).toBe(-1);
});

test('uneven times are refused only where no row repeats', async () => {
  const timeOf = (byte, row) => (16 * row + (byte >> 4)) / 1e6;
  const rows = (levelOf) =>
    `Time [s],Channel 0\n${lines(bytes, (byte, row) => `${timeOf(byte, row)},${levelOf(byte, row)}`)}`;
  await expect(read(rows((_, row) => row % 2))).rejects.toThrow(/only the changes were saved/);
  expect((await read(rows((byte) => byte % 2))).values).toHaveLength(bytes.length);
});

describe.skipIf(['od', 'hexdump', 'xxd'].some(lacksProgram))('a dump', () => {
  const dumped = (command, input) => read(execFileSync('sh', ['-c', command], { input }));

  test.each(['hexdump -d', 'hexdump -o', 'xxd -g0', 'xxd -g0 -c 20', 'xxd -b -g0', 'od -tu8', 'od -to4'])(
    'by %s gives the bytes',
    async (command) => {
      for (const input of [bytes, bytes.subarray(0, 1003)])
        expect(firstDifference((await dumped(command, input)).values, input)).toBe(-1);
    },
  );

  test.each([1, 2, 4])('by od -td%i gives the signed words', async (size) => {
    const words = times(bytes.length / size, (index) => bytes.readIntLE(index * size, size));
    expect((await dumped(`od -td${size}`, bytes)).values).toEqual(words);
  });

  test('of narrow words gives the words', async () => {
    const codes = integers(2000, 2 ** 12);
    expect((await dumped('od -x', packed(Uint16Array, codes))).values).toEqual(codes);
  });
});

test.skipIf(['gdb', 'cc'].some(lacksProgram))("GDB's dumps give the memory", async () => {
  const [source, program] = ['memory.c', 'memory'].map((name) => join(scratchFolder(), name));
  const memory = bytes.subarray(0, 1024);
  writeFileSync(source, `unsigned char pool[] = {${[...memory]}}; int main(void) { return 0; }`);
  execFileSync('cc', [source, '-o', program]);
  const styles = ['1024xb', '512xh', '256xw', '128xg', '1024ub', '256uw', '1024tb', '512oh', '512dh'];
  const commands = styles.flatMap((style) => ['-ex', `x/${style} &pool`, '-ex', 'echo ====\\n']);
  const dumps = execFileSync('gdb', ['-nx', '-batch', ...commands, program], { encoding: 'utf8' }).split('====\n');
  for (const [index, style] of styles.entries()) {
    const expected = style === '512dh' ? times(512, (word) => memory.readInt16LE(2 * word)) : [...memory];
    for (const text of [
      dumps[index],
      `(gdb) x/${style} &pool\n${dumps[index].replaceAll('\t', '    ')}(gdb) `,
      dumps[index].replace(/ <.*>/g, ''),
    ]) {
      expect((await read(text)).values, text.slice(0, 200)).toEqual(expected);
    }
  }
});
