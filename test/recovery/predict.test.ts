import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { describe, expect, test } from 'vitest';
import { audit, predict } from '../../src/index.ts';
import { eliminate } from '../../src/recovery/solvers/elimination.ts';
import { equationsOf } from '../../src/recovery/solvers/equations.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { javaRandom } from '../../src/sources/classic/java-random.ts';
import { MT19937, mersenneTwister } from '../../src/sources/classic/mersenne-twister.ts';
import { KNOWN_GENERATORS } from '../../src/sources/classic/registry.ts';
import { mulberry32, splitMix64 } from '../../src/sources/classic/splitmix.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { neurand, scratchFolder } from '../support/cli.ts';

const take = (next, length) => Array.from({ length }, () => next());
const asText = (values, separator = '\n') => Buffer.from(`${values.join(separator)}\n`);

function goodWords(seed) {
  const bytes = csprng(seed);
  return () => Buffer.from(bytes(4)).readUInt32LE();
}

async function expectNext(next, count, generator, options) {
  const given = take(next, count);
  expect(await predict(given, options)).toMatchObject({ generator, next: take(next, 10).map(String) });
}

const structureOf = (name) => KNOWN_GENERATORS.find((generator) => generator.name === name).structure;
const someState = (bits) => BigInt(`0x${Buffer.from(csprng('state')(bits / 8)).toString('hex')}`);

function congruence(multiplier, increment, modulus, state = 12345n) {
  return () => {
    state = (state * multiplier + increment) % modulus;
    return state;
  };
}

describe('generators that programs carry with them', () => {
  test('give their published first outputs', () => {
    expect(splitMix64(1234567n)()).toBe(6457827717110365317n);
    const state = 1n | (2n << 64n) | (3n << 128n) | (4n << 192n);
    expect(take(structureOf('xoshiro256**').open(state), 4)).toEqual([11520n, 0n, 1509978240n, 1215971899390074240n]);
    expect(structureOf('xorshift32').open(2463534242n)()).toBe(723471715n);
    expect(structureOf('xorshift64').open(88172645463325252n)()).toBe(8748534153485358512n);
    const peer = xoroshiro128plus(42);
    const [high0, low0, high1, low1] = peer.getState().map((half) => BigInt(half >>> 0));
    const ours = structureOf('xoroshiro128+').open(low0 | (high0 << 32n) | (low1 << 64n) | (high1 << 96n));
    expect(take(() => Number(BigInt.asIntN(32, ours())), 5)).toEqual(take(() => peer.next(), 5));
  });

  const linear = KNOWN_GENERATORS.filter(({ structure }) => structure.kind === 'linear' && !structure.batches);
  test.each(linear)('$name is found from whole words', ({ name, structure: { open, stateBits, linearBits } }) =>
    expectNext(open(someState(stateBits)), linearBits ? stateBits + 20 : 20, name),
  );

  test('SplitMix64, mulberry32 and xorshift are found from 20 doubles', async () => {
    const [split, mulberry, shift] = [splitMix64(7n), mulberry32(7), structureOf('xorshift64').open(someState(64))];
    await expectNext(() => Number(split() >> 11n) / 2 ** 53, 20, 'SplitMix64');
    await expectNext(() => mulberry() / 2 ** 32, 20, 'mulberry32');
    await expectNext(() => Number(shift() >> 11n) / 2 ** 53, 20, 'xorshift64');
    await expectNext(split, 20, 'SplitMix64');
    await expectNext(mulberry, 20, 'mulberry32');
  });

  test.each([32768, 100, 7])("MSVC's rand() modulo %i is found", (modulus) => {
    const states = congruence(214013n, 2531011n, 2n ** 32n);
    return expectNext(() => Number((states() >> 16n) & 0x7fffn) % modulus, 40, 'MSVC rand()');
  });

  test('constants are fitted to whole words', async () => {
    await expectNext(congruence(9301n, 49297n, 233280n), 30, 'a linear congruential generator');
    const words = take(goodWords('lags'), 55);
    const subtractive = () => words[words.push((words.at(-55) - words.at(-24)) >>> 0) - 1];
    await expectNext(subtractive, 80, 'a lagged Fibonacci generator');
  });

  test('the general predictors take over for a truncated generator with unknown constants', async () => {
    const { samples } = generateSamples('lcg:a=69069,m=2^32', 20_005);
    const { generator, next } = await predict(samples.subarray(0, 20_000), { next: 5 });
    expect([generator, next]).toEqual(['a congruential generator', [...samples.subarray(20_000)].map(String)]);
  });
});

describe('captures', () => {
  test.each(['math-random', 'java-random', 'mt19937', 'xoshiro256'])('the bytes of %s go on', async (source) => {
    const { samples } = generateSamples(source, 4011);
    expect((await predict(samples.subarray(0, 4001))).next).toEqual([...samples.subarray(4001)].map(String));
  });

  test('several values on a line are read in order', async () => {
    const next = javaRandom(5);
    const rows = take(() => take(() => (next() >>> 1) % 1000, 4).join(' '), 12);
    expect((await predict(asText(rows), { next: 1 })).next).toEqual([String((next() >>> 1) % 1000)]);
  });

  test('a range that is not round can be given', () => {
    const next = javaRandom(6);
    return expectNext(() => ((next() >>> 1) % 54321) + 17, 40, 'java.util.Random', { range: [17, 54337] });
  });

  test('a list that breaks off is named, but not continued', async () => {
    const prediction = await predict([...take(javaRandom(1), 30), ...take(javaRandom(2), 5)]);
    expect(prediction).toMatchObject({ generator: 'java.util.Random', next: [] });
    expect(prediction.confirmation).toMatch(/Value 31 departs/);
  });

  test('a stuck source is not taken for a generator in its zero state', async () => {
    expect((await predict([...Array(300).fill(0), ...take(goodWords(1), 100)])).generator ?? '').not.toMatch(
      /V8|xor|glibc/,
    );
  });

  test.each([[{ next: -1 }], [{ range: [6, 1] }], [{ nxet: 1 }]])('%j is refused', (options) =>
    expect(predict([1, 2, 3], options)).rejects.toMatchObject({ code: 'INVALID_ARGUMENT' }),
  );
});

test.each([
  ['doubles', 10, (word) => word() / 2 ** 32],
  ['words', 700, (word) => word()],
  ['codes', 60, (word) => 1000 + (word() % 9000)],
  ['dice', 200, (word) => 1 + (word() % 6)],
  ['tokens', 20, (word) => (word() / 2 ** 32).toString(36).slice(2, 8)],
])('nothing is claimed of good %s', async (name, count, make) => {
  const word = goodWords(name);
  const prediction = await predict(take(() => make(word), count));
  expect(prediction).toMatchObject({ generator: null, next: [] });
  expect(prediction.ruledOut.map(({ generator }) => generator)).toContain('V8 Math.random');
});

test('draws that a ragged token does not show are no evidence', async () => {
  const bytes = csprng('predict 110');
  const token = () => (Number(Buffer.from(bytes(8)).readBigUInt64LE() >> 11n) / 2 ** 53).toString(36).slice(2);
  expect((await predict(take(token, 20))).generator).toBeNull();
});

describe('the audit', () => {
  const twister = mersenneTwister(MT19937, 9);
  test.each([
    ['crypto.randomInt', take(Math.random, 10)],
    ['secrets', take(twister, 700)],
    ['SecureRandom', take(javaRandom(9), 10)],
  ])('fails a short list at the least effort, and recommends %s', async (remedy, values) => {
    const report = await audit(asText(values), { effort: 'quick', workers: 1 });
    expect(report).toMatchObject({ verdict: 'fail', recovery: { remedy: expect.stringContaining(remedy) } });
    expect(report.summary).toContain(report.recovery.generator);
  });

  test('passes good bytes', async () => {
    expect((await audit(csprng('good')(5000), { only: ['recovery'] })).verdict).toBe('pass');
  });
});

test('the command exits with 0 and the next values, or with 3 and what more values would test', async () => {
  const file = join(scratchFolder(), 'values.txt');
  const next = javaRandom(3);
  writeFileSync(file, asText(take(next, 10)));
  const found = await neurand(['predict', file, '--next', '2', '--json']);
  expect([found.code, JSON.parse(found.stdout).next]).toEqual([0, take(next, 2).map(String)]);
  const missed = await neurand(['predict', '-'], { input: asText(take(goodWords(2), 20)) });
  expect(missed.code).toBe(3);
  expect(missed.stdout).toMatch(
    /Ruled out.*java\.util\.Random.*More values would test.*MT19937: whole words[^;]*\(6\d\d\)/s,
  );
});

test("a span's equations hold for every word in it", () => {
  const byte = fc.integer({ min: 0, max: 255 });
  fc.assert(
    fc.property(byte, byte, byte, (...three) => {
      const [low, word, high] = three.sort((a, b) => a - b);
      return equationsOf({ at: 0, low: BigInt(low), high: BigInt(high) }, 8).every(
        ({ bit, isPair, parity }) => (((word >> bit) ^ (isPair ? word >> (bit + 1) : 0)) & 1) === parity,
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test('elimination finds a planted solution, and notices one wrong equation', () => {
  const word = goodWords('system');
  const planted = take(word, 10);
  const parityOf = (row) => row.reduce((sum, entry, at) => sum ^ (entry & planted[at]), 0) >>> 0;
  const equations = take(() => take(word, 10), 350).map((row) => ({
    row,
    parity: parityOf(row).toString(2).replaceAll('0', '').length & 1,
  }));
  const system = { unknowns: 320, equations, fill: ({ row }, words, start) => words.set(row, start) };
  expect([...eliminate(system).words]).toEqual(planted);
  equations[3].parity ^= 1;
  expect(eliminate(system)).toBeUndefined();
});
