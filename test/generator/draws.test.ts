import erfc from '@stdlib/math-base-special-erfc';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { log } from '../../src/core/draws/elementary.ts';
import { int } from '../../src/core/draws/int.ts';
import { normal } from '../../src/core/draws/normal.ts';
import { random } from '../../src/core/draws/random.ts';
import * as neurand from '../../src/index.ts';
import { looksUniform } from '../support/uniformity.ts';

const rng = await neurand.createGenerator({ seed: 'draws' });
const scripted = (...words) => ({ claim: () => 0, wordAt: () => words.shift() | 0 });
const many = (draw, count = 60_000) => Array.from({ length: count }, () => draw());

describe('int', () => {
  test('stays in any safe range', () => {
    fc.assert(
      fc.property(fc.maxSafeInteger(), fc.oneof(fc.maxSafeInteger(), fc.nat()), (x, y) => {
        fc.pre(x !== y);
        const value = rng.int(Math.min(x, y), Math.max(x, y));
        return Number.isSafeInteger(value) && value >= Math.min(x, y) && value < Math.max(x, y);
      }),
    );
  });

  // A bare remainder would make the lowest third of these ranges twice as likely.
  test.each([
    [0, 3 * 2 ** 30],
    [-5, 3 * 2 ** 51 - 5],
    [-3 * 2 ** 51, 3 * 2 ** 51],
  ])('is even over [%d, %d), in its high and its low bits', (min, max) => {
    const values = many(() => rng.int(min, max));
    expect(
      looksUniform(
        values.map((value) => Math.floor(((value - min) / (max - min)) * 48)),
        48,
      ),
    ).toBe(true);
    expect(
      looksUniform(
        values.map((value) => Math.abs(value % 16)),
        16,
      ),
    ).toBe(true);
  });

  test('a bare remainder fails that check', () => {
    expect(
      looksUniform(
        many(() => (rng.randomBytes(4).readUInt32LE() % (3 * 2 ** 30)) >>> 26),
        48,
      ),
    ).toBe(false);
  });

  test('a wide range takes the exact remainder, also next to the end of a lap', () => {
    const ranges = fc.bigInt(2n ** 32n + 1n, 2n ** 52n);
    fc.assert(
      fc.property(ranges, fc.bigInt(0n, 2n ** 53n), fc.constantFrom(0n, 1n), (range, near, back) => {
        const word = (near / range) * range - back;
        fc.pre(word >= 0n && word < (2n ** 53n / range) * range);
        const source = scripted(Number(word >> 32n) * 2 ** 11, Number(BigInt.asUintN(32, word)));
        expect(int(source, Number(range))).toBe(Number(word % range));
      }),
      { numRuns: 2000 },
    );
    expect(int(scripted(2 ** 32 - 1), -1, 2 ** 32 - 1)).toBe(2 ** 32 - 2);
  });

  test('rejects exactly the incomplete last lap', () => {
    expect(int(scripted(2 ** 32 - 5), 6)).toBe(5);
    expect(int(scripted(2 ** 32 - 4, 7), 6)).toBe(1);
    expect(int(scripted(2 ** 32 - 1), 8)).toBe(7);
  });

  test.each([[[0]], [[3, 3]], [[7, 1]], [[0.5, 2]], [[0, 2 ** 53]], [['6']], [[]]])('refuses %j', (bounds) => {
    expect(() => rng.int(...bounds)).toThrow(/^(min|max) must be/);
  });
});

test('random has 53 bits, stays below 1 and works detached', () => {
  expect(random(scripted(0, 1))).toBe(2 ** -53);
  expect(random(scripted(2 ** 32 - 1, 2 ** 32 - 1))).toBe(1 - 2 ** -53);
  expect(looksUniform(many(rng.random).map((value) => Math.floor(256 * value)))).toBe(true);
});

test('normal has the right centre and tails', () => {
  const count = 1_000_000;
  const values = many(() => (rng.normal(10, 2) - 10) / 2, count);
  for (const [z, above] of [
    [0, 0.5],
    [0.5, 0.308538],
    [1, 0.158655],
    [2, 0.02275],
    [3, 0.00135],
    [4, 0.0000317],
  ]) {
    for (const sign of [1, -1]) {
      const seen = values.filter((value) => sign * value > z).length;
      expect(Math.abs(seen - count * above)).toBeLessThan(4.5 * Math.sqrt(count * above * (1 - above)));
    }
  }
  expect(() => rng.normal(0, -1)).toThrow(/deviation/);
});

test('normal is even under its own distribution function, overhangs included', () => {
  const cellOf = (value) => Math.floor(1024 * 0.5 * erfc(-value / Math.SQRT2));
  expect(looksUniform(many(rng.normal, 1_000_000).map(cellOf), 1024)).toBe(true);
  expect(looksUniform(many(() => rng.normal(0, 1.02), 1_000_000).map(cellOf), 1024)).toBe(false);
});

test('the far tail of normal has the right shape', () => {
  const start = 3.654152885361009;
  const pastTheLowestLayer = () => {
    const words = [0x7fffff00, 0];
    return normal({ claim: () => 0, wordAt: () => words.shift() ?? rng.int(-(2 ** 31), 2 ** 31) });
  };
  const shares = many(pastTheLowestLayer).map((value) => erfc(value / Math.SQRT2) / erfc(start / Math.SQRT2));
  expect(looksUniform(shares.map((share) => Math.floor(256 * share)))).toBe(true);
});

test('the portable logarithm is Math.log to the last bits', () => {
  fc.assert(
    fc.property(fc.double({ min: 2 ** -53, max: 1, noNaN: true }), (x) => {
      expect(Math.abs(log(x) - Math.log(x))).toBeLessThanOrEqual(-Math.log(x) * 2 ** -50);
    }),
  );
});

test('shuffle and sample reach every order equally often', () => {
  const isEven = (draw, orders) => {
    const seen = many(() => draw().join(''));
    const kinds = [...new Set(seen)];
    return (
      kinds.length === orders &&
      looksUniform(
        seen.map((order) => kinds.indexOf(order)),
        orders,
      )
    );
  };
  expect(isEven(() => rng.shuffle([1, 2, 3, 4]), 24)).toBe(true);
  expect(isEven(() => rng.sample([1, 2, 3, 4, 5], 3), 60)).toBe(true);
  expect(isEven(() => [1, 2, 3, 4].sort(() => rng.random() - 0.5), 24)).toBe(false);
});

test('shuffle works in place, and sample leaves its input alone', () => {
  const cards = Uint8Array.from({ length: 52 }, (_, card) => card);
  expect(rng.shuffle(cards)).toBe(cards);
  expect(new Set(cards).size).toBe(52);
  expect(rng.sample(Object.freeze([...cards]), 52).toSorted()).toEqual([...cards].toSorted());
  expect(() => rng.sample(cards, 53)).toThrow(/count/);
  expect(() => rng.sample({ length: 2 ** 32 }, 1)).toThrow(/items/);
  expect(() => rng.shuffle(new Set([1, 2]))).toThrow(/items/);
});

test('uuid is the next 16 bytes, marked as version 4', () => {
  const start = rng.tell();
  const bytes = rng.randomBytes(16);
  bytes[6] = (bytes[6] & 0x0f) | 0x40;
  bytes[8] = (bytes[8] & 0x3f) | 0x80;
  rng.seek(start);
  expect(rng.uuid()).toBe(bytes.toString('hex').replace(/(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-'));
});

test('the package exports unseeded draws', () => {
  expect(looksUniform(many(() => neurand.int(256)))).toBe(true);
  expect(new Set(many(neurand.uuid, 1000)).size).toBe(1000);
});
