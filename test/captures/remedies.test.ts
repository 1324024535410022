// Good data is written in each form. Where a message offers options, they are followed, and the audit must never fail.
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { npy, wav } from './container-writers.ts';
import { judged } from './judged.ts';
import { digits, drawer, lines, packed, times, wrap } from './support.ts';
import { WRITERS } from './writers.ts';

const COUNT = 3000;
const many = (make, count = COUNT) => times(count, make);
const bytes = (below, count = COUNT) => Buffer.from(many(() => below(256), count));
const word = (below, bits = 64) => BigInt.asUintN(bits, (BigInt(below(2 ** 32)) << 32n) + BigInt(below(2 ** 32)));
const unit = (below) => Number(word(below, 53)) / 2 ** 53;
const column = (write) => (below) => lines(many((row) => write(below, row)));
const words = (Type, make) => (below) =>
  packed(
    Type,
    many(() => make(below)),
  );

function lotteryRow(below) {
  const balls = new Set();
  while (balls.size < 5) balls.add(1 + below(69));
  return [...[...balls].sort((a, b) => a - b), 1 + below(26)].join(' ');
}

/** Forms that are read with no option. */
const PLAIN = {
  ...Object.fromEntries(
    Object.entries(WRITERS).map(([name, [, write]]) => [name, (below) => write(bytes(below, 960))]),
  ),
  'whole doubles': column(unit),
  'floats to 2 places': column((below) => unit(below).toFixed(2)),
  'floats to 3 places without trailing zeros': column((below) => Number(unit(below).toFixed(3))),
  'floats to 8 places': column((below) => unit(below).toFixed(8)),
  'floats to 10 places': column((below) => unit(below).toFixed(10)),
  'floats as %g': column((below) => Number(unit(below).toPrecision(6))),
  'floats as %.18e': column((below) => unit(below).toExponential(18)),
  'floats with decimal commas': column((below) => unit(below).toFixed(6).replace('.', ',')),
  'floats of 24 bits': column((below) => below(2 ** 24) / 2 ** 24),
  'floats of 24 bits to 8 places': column((below) => (below(2 ** 24) / 2 ** 24).toFixed(8)),
  'floats over RAND_MAX': column((below) => below(2 ** 31) / (2 ** 31 - 1)),
  "floats under pandas' title": (below) => `0\n${column(unit)(below)}`,
  "dice under pandas' titles": (below) => `0,1,2,3,4\n${lines(many(() => times(5, () => 1 + below(6)), 600))}`,
  '64-bit decimals': column((below) => word(below)),
  'signed 64-bit decimals': column((below) => BigInt.asIntN(64, word(below))),
  '63-bit decimals': column((below) => word(below, 63)),
  '53-bit decimals': column((below) => word(below, 53)),
  '12-digit codes': column((below) => digits(word(below) % 10n ** 12n, 10, 12)),
  '64-bit hex without leading zeros': column((below) => word(below).toString(16)),
  'binary doubles': words(Float64Array, unit),
  'big-endian doubles': (below) => words(Float64Array, unit)(below).swap64(),
  'binary singles': words(Float32Array, unit),
  'dice as doubles': words(Float64Array, (below) => 1 + below(6)),
  'dice as 32-bit words': words(Int32Array, (below) => 1 + below(6)),
  'bits as 64-bit words': words(BigInt64Array, (below) => word(below, 1)),
  'signs as 16-bit words': words(Int16Array, (below) => 2 * below(2) - 1),
  '31-bit words': words(Uint32Array, (below) => below(2 ** 31)),
  'big-endian 31-bit words': (below) => words(Uint32Array, () => below(2 ** 31))(below).swap32(),
  '63-bit words': words(BigUint64Array, (below) => word(below, 63)),
  'gzip of bytes': (below) => gzipSync(bytes(below)),
  'gzip of a list': (below) => gzipSync(lines(bytes(below))),
  'a NumPy array of doubles': (below) => npy('<f8', [COUNT], words(Float64Array, unit)(below)),
  'a recording': (below) => wav(bytes(below, 2 * COUNT)),
};

/** Forms that are refused, with options that read them. */
const AMBIGUOUS = {
  'nibbles in bytes': words(Uint8Array, (below) => below(16)),
  '12 bits in 16': words(Uint16Array, (below) => below(2 ** 12)),
  '12 signed bits in 16': words(Int16Array, (below) => below(2 ** 12) - 2 ** 11),
  'bytes in big-endian 32-bit words': (below) => words(Uint32Array, () => below(256))(below).swap32(),
  '32 bits in 64': words(BigUint64Array, (below) => word(below, 32)),
  '48 bits in 64': words(BigUint64Array, (below) => word(below, 48)),
  'gzip of 10 bits in 16': (below) => gzipSync(words(Uint16Array, () => below(2 ** 10))(below)),
  'bytes under a heading': (below) => Buffer.concat([Buffer.from('=~= PuTTY log of 2 March =~=\r\n'), bytes(below)]),
  'bits without leading zeros': column((below) => below(256).toString(2)),
  'bare octal': column((below) => below(256).toString(8)),
  'bare octal of 16 values': column((below) => below(16).toString(8)),
  'a count above a list': (below) => `${COUNT}\n${lines(bytes(below))}`,
  'a stray line above hex': (below) => `ab c\n${wrap(bytes(below).toString('hex'), 32)}`,
  'floats from -1 to 1': column((below) => 2 * unit(below) - 1),
  'floats from 0 to 100, to 3 places': column((below) => (100 * unit(below)).toFixed(3)),
  'binary doubles from -1 to 1': words(Float64Array, (below) => 2 * unit(below) - 1),
  'rounded 64-bit decimals': column((below) => Number(word(below))),
  'decimals below 3 · 10^12': column((below) => word(below) % (3n * 10n ** 12n)),
  'two channels': column((below) => `${below(256)},${below(256)}`),
  'two titled channels': (below) => `a;b\n${column(() => `${below(6)};${below(6)}`)(below)}`,
  'a lottery with a bonus ball': column(lotteryRow),
  'a stereo recording': (below) => wav(bytes(below, 4 * COUNT), { channels: 2 }),
  'a NumPy array of two columns': (below) => npy('|u1', [COUNT, 2], bytes(below, 2 * COUNT)),
  'two lists in JSON': (below) => JSON.stringify({ a: [...bytes(below)], b: [...bytes(below, 2000)] }),
};

/** The first options that a message offers, as a reader would fill them in. */
function adviceIn(message) {
  const [offer] = /--[a-z].*?(?=, or | if |$)/.exec(message.replace(/with --column, such as/, '')) ?? [];
  const longest = /longest has (\d+)/.exec(message)?.[1];
  const title = /lists "(\w+)"/.exec(message)?.[1];
  const options = {};
  for (const [, flag, given] of offer?.matchAll(/--([a-z-]+)(?: ([a-z]*\d[\w-]*|octal|decimal|binary))?/g) ?? []) {
    const value = given ?? { column: title ?? '1', bits: longest }[flag] ?? '8';
    options[flag.replace('-b', 'B')] = flag === 'column' || flag === 'format' ? value : Number(value);
  }
  return options;
}

async function followingAdvice(input, options = {}, triesLeft = 2) {
  try {
    return { report: await judged(input, options), options };
  } catch (error) {
    const advice = adviceIn(error.message);
    if (triesLeft === 0 || Object.keys(advice).length === 0) throw error;
    return followingAdvice(input, { ...options, ...advice }, triesLeft - 1);
  }
}

const keys = { seed: 1, numRuns: Number(process.env.NEURAND_FUZZ ?? 1), endOnFailure: true };

test.each([
  ...Object.entries(PLAIN).map(([name, write]) => [name, write, false]),
  ...Object.entries(AMBIGUOUS).map(([name, write]) => [name, write, true]),
])('good data never fails: %s', async (_, write, needsOptions) => {
  await fc.assert(
    fc.asyncProperty(fc.nat(), async (key) => {
      const { report, options } = await followingAdvice(write(drawer(key)));
      expect(report.summary, JSON.stringify(options)).not.toMatch(/^FAIL/);
      expect(Object.keys(options).length > 0).toBe(needsOptions);
    }),
    keys,
  );
});

test.each([
  ['12 bits at the top of 16', words(Uint16Array, (below) => below(2 ** 12) << 4), { format: 'u16le' }],
  ['31-bit words read as bytes', words(Uint32Array, (below) => below(2 ** 31)), { format: 'binary' }],
  ['doubles read as bytes', words(Float64Array, unit), { format: 'binary' }],
  ['dice in words read as bytes', words(Uint32Array, (below) => 1 + below(6)), { format: 'binary' }],
])('the remedy of a likely cause works: %s', async (_, write, options) => {
  const input = write(drawer());
  const { diagnosis } = await judged(input, options);
  expect(diagnosis.map(({ name }) => name)).toEqual(['Word layout']);
  const advice = adviceIn(diagnosis[0].remedy.replace(/\. .*/, ''));
  expect((await judged(input, { ...options, ...advice })).verdict).not.toBe('fail');
});

test.each([
  ['bytes with two stuck bits', words(Uint8Array, (below) => 64 + below(64))],
  ['a list with a stuck top bit', column((below) => 128 + below(128))],
  ['32-bit numbers with a stuck top bit', column((below) => 2 ** 31 + below(2 ** 31))],
  ['words with a stuck middle bit', words(Uint32Array, (below) => below(2 ** 32) & ~(2 ** 23))],
  ['words with a stuck top byte', words(Uint32Array, (below) => below(2 ** 24))],
  ['64-bit decimals with a stuck low bit', column((below) => word(below) | 1n)],
  ['floats below a half', column((below) => unit(below) / 2)],
  ['squared floats', words(Float64Array, (below) => unit(below) ** 2)],
  ['floats that avoid a digit', column((below) => (below(100) / 100).toFixed(2).replace(/8$/, '6'))],
  ['hex with a stuck digit', column((below) => digits(word(below), 16, 16).replace(/(?<=^.{5})./, '0'))],
  ['a heavy coin', column((below) => (below(100) < 60 ? 'H' : 'T'))],
  ['bits that alternate at even times', column((_, row) => `${row / 1000},${row % 2}`)],
])('a flaw is not taken for layout: %s', async (_, write) => {
  const outcome = await judged(write(drawer())).catch((error) => error);
  expect(outcome.verdict ?? outcome.message).toMatch(/^fail$|stuck/);
});
