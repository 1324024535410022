import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bezout } from '../../src/math/integers.ts';
import { invert } from '../../src/predictors/algebraic/exact.ts';
import { generateSamples } from '../../src/sources/named.ts';
import {
  attackWith,
  BYTES,
  bitsOf,
  CLEAR_BREAK,
  idealSymbols,
  shapeOf,
  states,
  symbolsOf,
  wordBytes,
} from './streams.ts';

const WORDS = 6000;
const MMIX = [6364136223846793005n, 1442695040888963407n, 2n ** 64n];
const lattice = (samples, shape) => attackWith('lattice', samples, shape);
const shifted = (next, bits) => () => next() >> bits;

test.each([
  ...[12, 16, 24, 26, 28, 30, 32, 36].map((bits) => ['lcg', 25214903917n, bits]),
  ...[24, 26, 28, 30].map((bits) => ['lcg-rcnn', 1103515245n, bits]),
])('%s with multiplier %s at 2^%i is predicted, and its constants are named', async (name, multiplier, bits) => {
  const { accuracy, trials, weakness } = await lattice(generateSamples(`${name}:m=2^${bits}`, WORDS).samples);
  expect(trials).toBe(WORDS / 2);
  expect(accuracy).toBeGreaterThan(0.99);
  expect(weakness).toContain(`multiplier ${multiplier % 2n ** BigInt(bits)} modulo 2^${bits}.`);
});

test('any constants up to 2^56 are predicted', async () => {
  const constants = fc.tuple(fc.bigInt(1n, 2n ** 56n), fc.bigInt(0n, 2n ** 56n), fc.bigInt(2n ** 20n, 2n ** 56n));
  await fc.assert(
    fc.asyncProperty(fc.noBias(constants), async ([a, c, m]) => {
      const { accuracy } = await lattice(generateSamples(`lcg:a=${a},c=${c},m=${m}`, WORDS).samples);
      expect(accuracy).toBeGreaterThan(0.99);
    }),
    { numRuns: 12 },
  );
});

test.each([
  [
    '15 bits in 16-bit words',
    'multiplier 214013 modulo 2^31',
    () => wordBytes(WORDS, 2, shifted(states(214013n, 2531011n, 2n ** 31n), 16n)),
  ],
  [
    '15 bits in 32-bit words',
    'multiplier 214013 modulo 2^31',
    () => wordBytes(WORDS, 4, shifted(states(214013n, 2531011n, 2n ** 31n), 16n)),
  ],
  ['java.util.Random', 'multiplier 25214903917 modulo 2^48', () => generateSamples('java-random', 4 * WORDS).samples],
  ['64-bit words', `multiplier ${MMIX[0]} modulo 2^64`, () => wordBytes(WORDS, 8, states(...MMIX))],
  [
    'big-endian words after a header',
    `multiplier ${MMIX[0]} modulo 2^64`,
    () => wordBytes(WORDS, 8, states(...MMIX), 'big').subarray(3),
  ],
  [
    'minstd in 32-bit words',
    'multiplier 16807 modulo 2^31 - 1',
    () => wordBytes(WORDS, 4, states(16807n, 0n, 2n ** 31n - 1n)),
  ],
  [
    'a modulus far from a power of two',
    'modulo 1000000007',
    () => wordBytes(8 * WORDS, 4, states(123456789n, 7n, 1000000007n)),
  ],
])('finds the words in a stream of bytes: %s', async (_, named, make) => {
  const { accuracy, weakness } = await lattice(make());
  expect(accuracy).toBeGreaterThan(0.99);
  expect(weakness).toContain(named);
});

test.each([
  [shapeOf(32), 32n],
  [shapeOf(16), 48n],
  [shapeOf(13), 51n],
])('predicts the top byte of wide samples: %o', async (shape, hidden) => {
  const next = shifted(states(...MMIX), hidden);
  const result = await lattice(
    symbolsOf(WORDS, shape, () => Number(next())),
    shape,
  );
  expect(result.part).toEqual({ shift: shape.bitsPerSample - 8, bits: 8 });
  expect(result.accuracy).toBeGreaterThan(0.99);
});

test.each(['msb', 'lsb'])('predicts a file of bits, %s first', async (order) => {
  const bits = bitsOf(generateSamples('lcg:m=2^32', WORDS).samples, order);
  expect((await lattice(bits, shapeOf(1, 2, order))).accuracy).toBeGreaterThan(0.99);
});

test('predicts a recurrence of second order, which has no single multiplier', async () => {
  let [older, newer] = [1n, 2n];
  const next = () => {
    [older, newer] = [newer, (1498809829n * newer + 1160990996n * older) % (2n ** 31n - 1n)];
    return Number(newer >> 23n);
  };
  const { accuracy, weakness } = await lattice(symbolsOf(WORDS, BYTES, next));
  expect(accuracy).toBeGreaterThan(0.99);
  expect(weakness).toContain('about 62 bits of state');
});

test('recovers after the generator is reseeded', async () => {
  const stretches = [1, 2].map((seed) => generateSamples(`lcg:seed=${seed}`, WORDS / seed).samples);
  expect((await lattice(Buffer.concat(stretches))).accuracy).toBeGreaterThan(0.99);
});

test('gains from a single relation when the rest are out of reach', async () => {
  const { evidenceBits, weakness } = await lattice(generateSamples('glibc-random:short=5,long=17', WORDS).samples);
  expect(evidenceBits).toBeGreaterThan(500);
  expect(weakness).toContain('obeys an integer relation');
});

test.each([
  ['a counter', (index) => index],
  ['a slow tone', (index) => 128 + 120 * Math.sin(index / 50)],
])('does not take %s for a congruential generator', async (_, next) => {
  const { evidenceBits, weakness } = await lattice(symbolsOf(20_000, BYTES, next));
  expect(evidenceBits).toBeGreaterThan(CLEAR_BREAK);
  expect(weakness).toMatch(/obeys .*integer relation/);
});

test('finds nothing in ideal bytes', async () => {
  expect(await lattice(idealSymbols(WORDS, BYTES))).toMatchObject({ pValue: 1, weakness: 'None found.' });
});

test('a matrix times its exact inverse is the identity', () => {
  const row = fc.array(fc.bigInt(-3n, 3n), { minLength: 4, maxLength: 4 });
  fc.assert(
    fc.property(fc.array(row, { minLength: 4, maxLength: 4 }), (matrix) => {
      const inverse = invert(matrix);
      fc.pre(inverse !== undefined);
      const product = matrix.map((left) =>
        left.map((_, column) => left.reduce((sum, entry, at) => sum + entry * inverse.numerators[at][column], 0n)),
      );
      expect(product).toEqual(
        matrix.map((_, at) => matrix.map((_, column) => (at === column ? inverse.denominator : 0n))),
      );
    }),
  );
  expect(
    invert([
      [1n, 2n],
      [2n, 4n],
    ]),
  ).toBeUndefined();
});

test("Bezout's weights combine into a common divisor", () => {
  fc.assert(
    fc.property(fc.array(fc.bigInt(-999n, 999n)), (values) => {
      const { divisor, weights } = bezout(values);
      expect(values.reduce((sum, value, at) => sum + value * weights[at], 0n)).toBe(divisor);
      expect(values.every((value) => value === 0n || (divisor > 0n && value % divisor === 0n))).toBe(true);
    }),
  );
});
