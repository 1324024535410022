import { describe, expect, test } from 'vitest';
import { congruential, minstd, rcnnCongruence, tpaCongruence } from '../../src/sources/classic/congruential.ts';
import { javaRandom } from '../../src/sources/classic/java-random.ts';
import { laggedFibonacci } from '../../src/sources/classic/lagged-fibonacci.ts';
import { mathRandom } from '../../src/sources/classic/math-random.ts';
import { MT11213B, MT19937, mersenneTwister } from '../../src/sources/classic/mersenne-twister.ts';
import { xorshift128 } from '../../src/sources/classic/xorshift.ts';
import { gaussianNoise } from '../../src/sources/devices/noise.ts';
import { BUILT_IN_SOURCES, generateSamples, openNamedSource } from '../../src/sources/named.ts';
import { run } from '../support/cli.ts';

const take = (next, length) => Array.from({ length }, next);
const tenThousandth = (next) => take(next, 10_000).at(-1);

describe('known answers', () => {
  test('the C++ standard and Boost, at the 10,000th output', () => {
    expect(tenThousandth(minstd(16807, 1))).toBe(1043618065);
    expect(tenThousandth(minstd(48271, 1))).toBe(399268537);
    expect(tenThousandth(mersenneTwister(MT19937, 5489))).toBe(4123659995);
    expect(tenThousandth(mersenneTwister(MT11213B, 5489))).toBe(3809585648);
  });

  test("OpenJDK's new Random(42).nextInt()", () => {
    expect(take(javaRandom(42), 3).map((word) => word | 0)).toEqual([-1170105035, 234785527, -1360544799]);
    expect(tenThousandth(javaRandom(42)) | 0).toBe(-1421562226);
  });

  test("glibc's random() after srandom(1) and srandom(42)", () => {
    expect(take(laggedFibonacci(3, 31, 1), 3)).toEqual([1804289383, 846930886, 1681692777]);
    expect(tenThousandth(laggedFibonacci(3, 31, 42))).toBe(48510282);
  });

  test("glibc's random() after srandom(2147483647), whose second word is zero", () => {
    expect(take(laggedFibonacci(3, 31, 2 ** 31 - 1), 3)).toEqual([1065668062, 2142264300, 1066566375]);
  });

  test("Marsaglia's xor128 from his starting state", () => {
    expect(take(xorshift128([11, 8, 19], 0), 3)).toEqual([3701687786, 458299110, 2500872618]);
  });

  test("the papers' LCGs: the C standard's example rand(), and the powers of 25214903917", () => {
    expect(take(congruential(rcnnCongruence(31), 1n, 15), 3)).toEqual([16838, 5758, 10113]);
    const closedForm = (steps) => Number((((25214903917n ** steps - 1n) / 25214903916n) % 2n ** 30n) >> 22n);
    expect(take(congruential(tpaCongruence(30), 0n), 50).at(-1)).toBe(closedForm(50n));
  });

  test.skipIf(!process.version.startsWith('v20.'))("this Node's own Math.random(), across batches", async () => {
    const script = 'JSON.stringify(Array.from({ length: 200 }, () => Math.floor(Math.random() * 2 ** 32)))';
    const { stdout } = await run(process.execPath, ['--random-seed=42', '-p', script]);
    expect(take(mathRandom([23, 17, 26], 42), 200)).toEqual(JSON.parse(stdout));
  });

  test('constants may be written in hex', () => {
    expect(generateSamples('lcg:a=0x5DEECE66D,m=0x40000000', 50).samples).toEqual(generateSamples('lcg', 50).samples);
  });

  test('words are written low byte first, and 31-bit outputs by their top byte', () => {
    expect(Buffer.from(generateSamples('mt19937:seed=5489', 4).samples).readUInt32LE()).toBe(3499211612);
    expect([...generateSamples('glibc-random', 2).samples]).toEqual([1804289383 >> 23, 846930886 >> 23]);
  });
});

describe('simulated devices', () => {
  function correlationAt(source, lag) {
    const samples = [...generateSamples(source, 60_000).samples];
    const mean = samples.reduce((sum, sample) => sum + sample) / samples.length;
    const sumAt = (shift) =>
      samples.slice(shift).reduce((sum, sample, at) => sum + (sample - mean) * (samples[at] - mean), 0);
    return sumAt(lag) / sumAt(0);
  }

  test('the noise is standard normal', () => {
    const draws = take(gaussianNoise('test'), 200_000);
    const moment = (power) => draws.reduce((sum, draw) => sum + draw ** power, 0) / draws.length;
    expect([1, 2, 4].map(moment)).toEqual([expect.closeTo(0, 1.7), expect.closeTo(1, 1.7), expect.closeTo(3, 0.7)]);
  });

  test('more rings, and a slower clock, leave less correlation', () => {
    const ordered = ['rings=8', 'rings=32,mhz=40', 'rings=32', 'rings=128'].map((settings) =>
      correlationAt(`ring-oscillators:${settings}`, 1),
    );
    expect(ordered).toEqual(ordered.toSorted((a, b) => b - a));
    expect(ordered[0]).toBeGreaterThan(0.6);
    expect(Math.abs(ordered[3])).toBeLessThan(0.02);
  });

  test('the heterodyne removes the delay signature, and the filter removes the tones', () => {
    expect(Math.abs(correlationAt('laser-chaos:delay=500', 502))).toBeGreaterThan(0.1);
    expect(Math.abs(correlationAt('laser-heterodyne:delay=500,bits=8', 502))).toBeLessThan(0.02);
    expect(correlationAt('homodyne-raw', 250)).toBeGreaterThan(0.8);
    expect(Math.abs(correlationAt('homodyne-filtered', 250))).toBeLessThan(0.02);
  });

  test('a report says that they are simulated, and with what settings', () => {
    const { format, notes } = openNamedSource('ring-oscillators:rings=3', 1).description;
    expect(format).toBe('simulated device');
    expect(notes[0]).toMatch(/is a simulation of .*seed=1, rings=3, mhz=10/);
  });
});

test.each(BUILT_IN_SOURCES)('$name streams what it describes, and depends on its seed', async ({ name }) => {
  const source = openNamedSource(name, 9000);
  const { bitsPerSample, alphabetSize, head } = source.description;
  const chunks = [];
  for await (const chunk of source.chunks) chunks.push(chunk);
  const streamed = Buffer.concat(chunks);
  expect(source.progress()).toBe(1);
  expect(streamed.equals(generateSamples(name, 72_000 / bitsPerSample).samples)).toBe(true);
  expect([...streamed.subarray(0, 8)]).toEqual(head);
  expect(streamed.every((sample) => sample < alphabetSize)).toBe(true);
  expect(streamed.subarray(0, 500).equals(generateSamples(`${name}:seed=2`, 500).samples)).toBe(false);
});

test.each([
  ['lgc', /source must be one of .*lcg, lcg-rcnn/],
  ['lcg:modulus=5', /a setting of lcg must be one of seed, a, c, m, bytes, got "modulus"/],
  ['lcg:m', /NAME=VALUE/],
  ['lcg:m=4,m=8', /each name once/],
  ['lcg:m=1', /m must be a whole number from 2/],
  ['lcg:m=2^99999', /m must be a whole number/],
  ['ring-oscillators:rings=0', /rings must be a number from 1 to 1024/],
  ['ring-oscillators:rings=2.5', /rings must be a whole number/],
  ['ring-oscillators:mhz=fast', /mhz must be a number/],
  ['glibc-random:long=3', /short must be a number from 1 to 2/],
])('%s is refused', (specification, message) => {
  expect(() => openNamedSource(specification, 1)).toThrow(message);
});
