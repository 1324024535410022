import { describe, expect, test } from 'vitest';
import { createBattery, TEST_NAMES } from '../../../src/battery/sp800-22/index.ts';
import { binomialUpperTail } from '../../../src/math/statistics.ts';
import { keystream } from '../../support/keystream.ts';
import { pack, unpack, worstExcess } from './support.ts';

const SMALL_PARAMETERS = {
  blockFrequencyM: 4,
  nonOverlappingM: 2,
  overlappingM: 7,
  approximateEntropyM: 2,
  serialM: 3,
  linearComplexityM: 8,
};

/** For each row, the number of ideal sequences whose p-value and whose tail bound are at most `level`. */
function countAlarms(battery, sequences, level) {
  const stride = Math.ceil(battery.bitCount / 8);
  const bytes = keystream(stride * sequences, battery.bitCount);
  const alarms = battery.rows.map((row) => ({ ...row, byPValue: 0, byBound: 0 }));
  for (let start = 0; start < bytes.length; start += stride) {
    const { pValues, tailBounds } = battery.run(bytes.subarray(start, start + stride));
    for (const [row, counts] of alarms.entries()) {
      counts.byPValue += Number(pValues[row] <= level);
      counts.byBound += Number(tailBounds[row] <= level);
    }
  }
  return alarms;
}

describe('a perfect source', () => {
  test('has P(bound <= t) <= t at every t, over all sequences of 16 bits', () => {
    const battery = createBattery(16, { parameters: SMALL_PARAMETERS });
    const results = Array.from(
      { length: 2 ** 16 },
      (_, value) => battery.run(Uint8Array.of(value >> 8, value)).tailBounds,
    );
    const applicable = [...battery.rows.entries()].filter(([, row]) => row.applicable);
    expect(applicable).toHaveLength(12);
    for (const [row, { test }] of applicable) {
      const excess = worstExcess(results.map((bounds) => ({ bound: bounds[row], weight: 2 ** -16 })));
      expect(excess, test).toBeLessThan(1 + 1e-9);
      if (test === 'Frequency' || test === 'Runs') expect(excess, `${test} is exact`).toBeCloseTo(1, 9);
    }
  });

  test.each([
    [1100, 4000, {}],
    [1100, 4000, SMALL_PARAMETERS],
    [20_000, 1000, { nonOverlappingM: 4, approximateEntropyM: 5, serialM: 6, linearComplexityM: 31 }],
  ])('keeps to a level of 0.01 on %i bits, %i times, with %j', (bits, sequences, parameters) => {
    const alarms = countAlarms(createBattery(bits, { parameters }), sequences, 0.01);
    const tooMany = (count) => binomialUpperTail(count, sequences, 0.01) < 1e-5;
    expect(alarms.filter((row) => tooMany(row.byBound))).toEqual([]);
    // The control: at the shorter length, STS's p-values do not keep to it.
    if (bits === 1100) expect(alarms.some((row) => tooMany(row.byPValue))).toBe(true);
  });
});

describe('a bad generator', () => {
  const LENGTH = 1_000_000;
  const ideal = unpack(keystream(LENGTH / 8, 7));
  const noise = keystream(LENGTH, 8);

  /** `fault` sees the bits so far and the walk's height, and returns the next bit or nothing for an ideal one. */
  function generate(fault) {
    const bits = new Uint8Array(LENGTH);
    for (let index = 0, height = 0; index < LENGTH; index++) {
      bits[index] = fault(index, bits, height) ?? ideal[index];
      height += 2 * bits[index] - 1;
    }
    return pack(bits);
  }

  const sometimes = (index, in256, bit) => (noise[index] < in256 ? bit : undefined);
  const endsInOnes = (index, bits, count) => index >= count && !bits.subarray(index - count, index).includes(0);
  const drawnToZero = (index, _bits, height) => (height === 0 ? undefined : sometimes(index, 16, Number(height < 0)));

  const FAULTS = {
    Frequency: ['has 50.6% ones', (index) => sometimes(index, 3, 1)],
    BlockFrequency: ['leans each way in turn', (index) => sometimes(index, 12, (index >> 10) & 1)],
    CumulativeSums: ['drifts out and back', (index) => sometimes(index, 6, Number(index < LENGTH / 2))],
    Runs: ['sticks', (index, bits) => sometimes(index, 3, bits[index - 1])],
    LongestRun: [
      'never makes 12 ones in a row',
      (index, bits) => (bits[index - 1] && endsInOnes(index, bits, 11) ? 0 : undefined),
    ],
    Rank: [
      'has a parity bit in each word',
      (index, bits) => (index % 32 === 31 ? bits[index - 5] ^ bits[index - 18] : undefined),
    ],
    FFT: ['echoes', (index, bits) => sometimes(index, 50, bits[index - 1001])],
    NonOverlappingTemplate: [
      'avoids 000000001',
      (index, bits) =>
        index > 8 && !bits.subarray(index - 7, index).includes(1) ? sometimes(index, 100, 1) : undefined,
    ],
    OverlappingTemplate: [
      'prolongs runs of ones',
      (index, bits) => (bits[index - 1] && endsInOnes(index, bits, 8) ? sometimes(index, 80, 1) : undefined),
    ],
    Universal: ['repeats blocks', (index, bits) => (noise[Math.floor(index / 7)] < 10 ? bits[index - 21] : undefined)],
    ApproximateEntropy: [
      'leaks a short recurrence',
      (index, bits) => sometimes(index, 8, bits[index - 3] ^ bits[index - 10]),
    ],
    RandomExcursions: ['is drawn back to balance', drawnToZero],
    RandomExcursionsVariant: ['is drawn back to balance', drawnToZero],
    Serial: ['leaks a longer recurrence', (index, bits) => sometimes(index, 16, bits[index - 4] ^ bits[index - 15])],
    LinearComplexity: [
      'is a shift register of 127 bits',
      (index, bits) => (index < 127 ? undefined : bits[index - 127] ^ bits[index - 126]),
    ],
  };

  test.each(TEST_NAMES.map((name) => [name, ...FAULTS[name]]))('fails %s when it %s', (name, _, fault) => {
    const battery = createBattery(LENGTH, { tests: [name] });
    const { pValues, tailBounds } = battery.run(generate(fault));
    expect(Math.min(...pValues)).toBeLessThan(1e-13);
    expect(Math.min(...tailBounds)).toBeLessThan(1e-13);
    expect(Math.min(...battery.run(pack(ideal)).tailBounds)).toBeGreaterThan(1e-4);
  });
});
