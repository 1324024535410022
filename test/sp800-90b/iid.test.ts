// `nist-iid-answers.json` holds what ea_iid 1.1.7 prints before it shuffles. It aborts on the inputs that are missing there.
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { goodnessOfFitTest, independenceTest } from '../../src/battery/sp800-90b/iid/chi-square.ts';
import { createDeck } from '../../src/battery/sp800-90b/iid/deck.ts';
import { testIid } from '../../src/battery/sp800-90b/iid/index.ts';
import { longestRepeatTest } from '../../src/battery/sp800-90b/iid/longest-repeat.ts';
import { permutationTests } from '../../src/battery/sp800-90b/iid/permutation.ts';
import { prepareDataset } from '../../src/battery/sp800-90b/index.ts';
import { literalSequence, valuesIn } from '../../src/battery/sp800-90b/sequence.ts';
import { loadKernel } from '../../src/kernels/load.ts';
import { chiSquareTail } from '../../src/math/statistics.ts';
import { keystream } from '../support/keystream.ts';
import { assessEntropy } from './assess.ts';
import { INPUTS, repeat, simulate, uniform } from './inputs.ts';
import answers from './nist-iid-answers.json' with { type: 'json' };

const datasetOf = (samples, bits = 8) => prepareDataset(samples, { bitsPerSample: bits, alphabetSize: 2 ** bits });
const close = (numbers) => numbers.map((number) => expect.closeTo(number, 6));
const carryOn = async () => {};
const failed = (results) => results.filter(({ passed }) => passed === false);

test.each(Object.keys(answers))("every deterministic statistic of %s equals ea_iid's", (name) => {
  const [bits, make] = INPUTS[name];
  const expected = answers[name];
  const dataset = datasetOf(make(), bits);
  const sequence = literalSequence(dataset);
  for (const [key, run] of Object.entries({ independence: independenceTest, goodnessOfFit: goodnessOfFitTest })) {
    // Where no degree of freedom is left, that program gives p = 1.
    const { statistic, degreesOfFreedom, pValue } = run(sequence);
    expect([statistic, degreesOfFreedom, pValue ?? 1]).toEqual(close(expected[key]));
  }
  const { length, collisionChance, pValue } = longestRepeatTest(sequence);
  expect([length, collisionChance, pValue]).toEqual(close(expected.longestRepeat));
  const { statistics } = createDeck(dataset.samples, valuesIn(dataset));
  expect(statistics.map(({ measure }) => measure())).toEqual(close(expected.permutation));
  expect(assessEntropy(dataset, { only: 'mostCommonValue' }).assessed).toBeCloseTo(expected.assessed, 6);
});

test('runs are counted as a plain loop counts them, at any length', () => {
  const stretches = fc.array(fc.integer({ min: 1, max: 150 }), { minLength: 2, maxLength: 12 });
  const property = fc.property(stretches, fc.nat(1), (lengths, first) => {
    const bits = Uint8Array.from(lengths.flatMap((length, run) => new Array(length).fill((run + first) % 2)));
    const measured = (name) =>
      createDeck(bits, [0, 1])
        .statistics.find((each) => each.name === name)
        .measure();
    expect([measured('numRunsMedian'), measured('lenRunsMedian')]).toEqual([lengths.length, Math.max(...lengths)]);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});

test('a shuffle gives each order of four samples equally often, and keeps every sample of many', () => {
  const kernel = loadKernel('sp800-90b-iid');
  const address = kernel.reserve(100_000);
  const memory = new Uint8Array(kernel.memory.buffer);
  memory.set(keystream(64), kernel.SEED.value);
  const counts = new Map();
  for (let round = 0; round < 24_000; round++) {
    memory.set([0, 1, 2, 3], address);
    kernel.shuffle(address, 4);
    const order = memory.subarray(address, address + 4).join('');
    counts.set(order, (counts.get(order) ?? 0) + 1);
  }
  expect(counts.size).toBe(24);
  expect(
    chiSquareTail(
      [...counts.values()].reduce((sum, count) => sum + (count - 1000) ** 2 / 1000, 0),
      23,
    ),
  ).toBeGreaterThan(0.001);

  const sorted = uniform(100_000, 256).sort();
  memory.set(sorted, address);
  kernel.shuffle(address, sorted.length);
  const shuffled = memory.slice(address, address + sorted.length);
  expect(independenceTest(literalSequence(datasetOf(shuffled))).passed).toBe(true);
  expect(Buffer.compare(shuffled.sort(), sorted)).toBe(0);
});

test('good data pass after few shuffles, and the same ones each time', async () => {
  const dataset = datasetOf(uniform(20_000, 16), 4);
  const result = await testIid(dataset, carryOn);
  expect(result.passed).toBe(true);
  for (const { higher, equal, lower } of result.permutation.slice(0, 18))
    expect(equal + Math.min(higher, lower)).toBe(6);
  expect(await testIid(dataset, carryOn)).toEqual(result);
});

test('an echo that only a shuffle shows fails after all 10,000', async () => {
  const samples = uniform(20_000, 256);
  for (let index = 16; index < samples.length; index += 67) samples[index] = samples[index - 16];
  const { passed, permutation } = await testIid(datasetOf(samples), carryOn);
  expect(passed).toBe(false);
  expect(failed(permutation)).toMatchObject([{ name: 'periodicity(16)', higher: 0, lower: 10_000 }]);
});

test("a repeat too long for NIST's program fails without a shuffle", async () => {
  const { passed, longestRepeat, permutation } = await testIid(datasetOf(repeat(uniform(5000, 256), 20_000)), carryOn);
  expect({ passed, longestRepeat }).toMatchObject({ passed: false, longestRepeat: { length: 15_000, pValue: 0 } });
  expect(permutation.every(({ higher, equal, lower }) => higher + equal + lower === 0)).toBe(true);
});

test("ideal bytes that fail the standard's chi-square only for being few are not blamed", () => {
  const { pValue, passed } = independenceTest(literalSequence(datasetOf(uniform(20_000, 256))));
  expect(pValue).toBeLessThan(0.001);
  expect(passed).toBeNull();
});

test('bits too rare for a chi-square test never pass by default', async () => {
  const result = await testIid(
    datasetOf(
      simulate(4000, (noise) => noise < 0.02),
      1,
    ),
    carryOn,
  );
  expect(result).toMatchObject({ passed: null, independence: { passed: null } });
});

describe('a slow statistic', () => {
  /** One whose shuffles are about standard normal, and whose own value is `value`. */
  async function decide(value, key) {
    const noise = keystream(12 * 10_001, key);
    let shuffles = 0;
    const draw = () =>
      noise.subarray(12 * shuffles, 12 * shuffles + 12).reduce((sum, byte) => sum + (byte - 127.5) / 256, 0);
    const statistics = [
      { name: 'slow', title: 'Slow', isSlow: true, measure: () => (shuffles === 0 ? value : draw()) },
    ];
    const [{ passed }] = await permutationTests({ statistics, shuffle: () => shuffles++ }, carryOn);
    const made = shuffles;
    let beyond = 0;
    for (shuffles = 1; shuffles <= 10_000; shuffles++) beyond += draw() >= value;
    return { passed, made, passesInFull: beyond > 5 };
  }

  test('is decided as all 10,000 shuffles decide it', async () => {
    for (const [key, value] of [0, 1, 2, 2.8, 3, 3.1, 3.2, 3.3, 3.5, 4, 6, 30].entries()) {
      const { passed, passesInFull } = await decide(value, key);
      expect(passed).toBe(passesInFull);
    }
  });

  test('is decided early when it is typical, or far out', async () => {
    expect((await decide(0.01, 1)).made).toBeLessThan(12);
    expect((await decide(30, 1)).made).toBe(12);
  });
});
