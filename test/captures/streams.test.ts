import { PassThrough } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { openCapture } from '../../src/sources/capture/index.ts';
import { keystream } from '../support/keystream.ts';
import { integers, lines, packed } from './support.ts';

const bytes = keystream(400);
const dice = integers(400, 6).map((roll) => roll + 1);

test.concurrent.each([
  ['bytes', bytes, Buffer.of(7), [7]],
  ['16-bit words', bytes, Buffer.of(7, 1), [263], { format: 'u16le' }],
  ['a list', lines(bytes), '7\n', [7]],
  ['dice', lines(dice), '6\n', [6]],
  ['a stuck list', '5\n'.repeat(200), '5\n', [5]],
  ['bits in one line', integers(400, 2).join(''), '1', [1]],
  ['hex', lines([0, 100, 200, 300], (at) => bytes.toString('hex', at, at + 100)), '0708\n', [7, 8]],
  ['a table', `a,b\n${lines(bytes, (byte) => `${255 - byte},${byte}`)}`, '1,7\n', [7], { column: 'b' }],
])(
  'live %s open on their first samples, and give the next as it comes',
  async (_, opening, next, expected, options) => {
    const pipe = new PassThrough();
    pipe.write(opening);
    const { description, chunks } = await openCapture(pipe, { ...options, live: true });
    const iterator = chunks[Symbol.asyncIterator]();
    await iterator.next();
    pipe.write(next);
    expect(Array.from((await iterator.next()).value, (symbol) => symbol + description.lowestValue)).toEqual(expected);
    const silent = iterator.next().catch(() => {});
    await iterator.return();
    await silent;
  },
);

test.each([
  [
    'doubles',
    packed(
      Float64Array,
      integers(2 ** 16, 2 ** 40).map((value) => value / 2 ** 40),
    ),
  ],
  ['64-bit decimals', Buffer.from(lines(new BigUint64Array(new Uint8Array(keystream(2 ** 18)).buffer)))],
  ['gzip', gzipSync(keystream(2 ** 18))],
])('an endless pipe of %s streams', async (_, block) => {
  async function* endless() {
    for (;;) yield block;
  }
  const { description, chunks } = await openCapture(endless());
  await chunks[Symbol.asyncIterator]().return();
  expect(description.head).toHaveLength(8);
});

test.each(['binary', 'u32le'])('%s input is not copied', async (format) => {
  const input = new Uint8Array(keystream(3 * 2 ** 20));
  for await (const symbols of (await openCapture(input, { format })).chunks) expect(symbols.buffer).toBe(input.buffer);
});
