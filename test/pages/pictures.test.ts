import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { correlationByLag } from '../../src/audit/pictures/autocorrelation.ts';
import { countBand, isOutside, normalBand, powerBand } from '../../src/audit/pictures/bands.ts';
import { toBitmap } from '../../src/audit/pictures/bitmap.ts';
import { startPictures } from '../../src/audit/pictures/index.ts';
import { spectrum } from '../../src/audit/pictures/spectrum.ts';
import { standardized } from '../../src/audit/pictures/standardized.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { allocateSymbols } from '../../src/sources/samples.ts';
import { keystream } from '../support/keystream.ts';

const shapeOf = (alphabetSize, rest) => ({
  alphabetSize,
  bitsPerSample: Math.ceil(Math.log2(alphabetSize)),
  lowestValue: 0,
  bitOrder: 'msb',
  ...rest,
});
const BYTES = shapeOf(256);

async function picturesOf(samples, shape = BYTES, chunkSamples = samples.length) {
  const run = startPictures(shape);
  for (let start = 0; start < samples.length; start += chunkSamples) {
    run.push(samples.subarray(start, start + chunkSamples));
  }
  return run.draw(samples.length);
}

function picturesOfDevice(name, count) {
  const { samples, shape } = generateSamples(name, count);
  return picturesOf(samples, shape);
}

function idealSamples(count, { alphabetSize, bitsPerSample }, key = 1) {
  const bytes = keystream(4 * count, key);
  return allocateSymbols(bitsPerSample, count).map((_, index) => bytes.readUInt32BE(4 * index) % alphabetSize);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);

describe('against plain versions', () => {
  const signals = (least, most) =>
    fc.integer({ min: least, max: most }).map((length) => standardized(keystream(length, length % 256)).signal);

  test('autocorrelation', () => {
    fc.assert(
      fc.property(signals(64, 1100), (signal) => {
        const values = correlationByLag(signal);
        expect(values).toHaveLength(Math.floor(signal.length / 4) + 1);
        const plain = (lag) => sum(signal.subarray(lag).map((value, index) => value * signal[index])) / signal.length;
        expect(Math.max(...values.map((value, lag) => Math.abs(value - plain(lag))))).toBeLessThan(1e-12);
      }),
      { numRuns: 25, examples: [1024, 1025].map((length) => [standardized(keystream(length)).signal]) },
    );
  });

  test('the spectrum', () => {
    const signal = standardized(keystream(1100)).signal;
    const { points, samples } = spectrum(signal);
    expect([points.length, samples]).toEqual([32, 17 * 64]);
    for (const { frequency, power } of points) {
      let total = 0;
      for (let start = 0; start < samples; start += 64) {
        const windowed = signal.slice(start, start + 64).map((value, at) => value * Math.sin((Math.PI * at) / 64) ** 2);
        for (const wave of [Math.cos, Math.sin]) {
          total += sum(windowed.map((value, at) => value * wave(2 * Math.PI * frequency * at))) ** 2;
        }
      }
      expect(power).toBeCloseTo(total / (samples * (3 / 8)), 10);
    }
  });

  test('counts and means, for any alphabet and however the input is cut', async () => {
    const alphabets = fc.oneof(
      fc.integer({ min: 1, max: 32 }).map((bits) => 2 ** bits),
      fc.integer({ min: 3, max: 100_000 }),
    );
    const sizes = fc.integer({ min: 1, max: 20_000 });
    await fc.assert(
      fc.asyncProperty(alphabets, sizes, sizes, async (alphabetSize, count, chunkSamples) => {
        const shape = shapeOf(alphabetSize, { lowestValue: -7 });
        const samples = idealSamples(count, shape);
        const pictures = await picturesOf(samples, shape, chunkSamples);
        expect(JSON.parse(JSON.stringify(pictures))).toEqual(await picturesOf(samples, shape));

        const values = Array.from(samples, (symbol) => symbol - 7);
        const { histogram, bits, drift } = pictures;
        const last = histogram.at(-1);
        expect([histogram[0].firstValue, last.lastValue]).toEqual([-7, alphabetSize - 8]);
        expect(last.count).toBe(values.filter((value) => value >= last.firstValue).length);
        expect(sum(histogram.map((bin) => bin.count))).toBe(count);
        expect(sum(histogram.map((bin) => bin.expected))).toBeCloseTo(count);
        bits?.ones.forEach((ones, bit) => {
          expect(ones).toBe(samples.filter((symbol) => (symbol >>> bit) & 1).length);
        });
        drift?.means.forEach((mean, index, { length }) => {
          const start = index * drift.stretchSamples;
          const stretch = values.slice(start, index === length - 1 ? count : start + drift.stretchSamples);
          expect(mean).toBeCloseTo(sum(stretch) / stretch.length, 3);
        });
      }),
      { numRuns: 20 },
    );
  });

  test('a bitmap keeps the order of the bits, and draws dice in grey', () => {
    const pixels = (samples, shape) => [...Buffer.from(toBitmap(Uint8Array.from(samples), shape).pixels, 'base64')];
    expect(pixels([0b110, 0b100], shapeOf(8))).toEqual([255, 255, 0, 255, 0, 0]);
    expect(pixels([0b110, 0b100], shapeOf(8, { bitOrder: 'lsb' }))).toEqual([0, 255, 255, 0, 0, 255]);
    expect(pixels([0, 1, 4, 5], shapeOf(6))).toEqual([0, 51, 204, 255]);
    expect(toBitmap(new Uint16Array(10_000), shapeOf(4096))).toMatchObject({ width: 252, samples: 21 * 252 });
  });
});

describe('bands', () => {
  test('are the quantiles that they claim to be', () => {
    expect(normalBand(10, 2, 1).high).toBeCloseTo(10 + 2 * 3.290527, 5);
    // Of 20 fair tosses, 2 or fewer are heads with chance 0.0002, and 3 or fewer with chance 0.0013.
    expect(countBand(20, 0.5, 1)).toEqual({ low: 3, high: 17 });
    // One segment's power is exponential.
    expect(powerBand(1, 5).high).toBeCloseTo(-Math.log(0.0001), 6);
  });

  test('hold a perfect source, in which no tone or echo is found', async () => {
    let strays = 0;
    for (let key = 0; key < 150; key++) {
      const shape = shapeOf([2, 6, 256][key % 3]);
      const { histogram, bits, drift, autocorrelation, spectrum } = await picturesOf(
        idealSamples(4096, shape, key),
        shape,
      );
      strays += sum([
        histogram.some(({ count, band }) => isOutside(count, band)),
        bits?.ones.some((ones) => isOutside(ones, bits.band)) ?? false,
        drift.means.some((mean) => isOutside(mean, drift.band)),
        autocorrelation.lagsOutside > 0 || autocorrelation.echo !== null,
        spectrum.points.some(({ power }) => isOutside(power, spectrum.band)) || spectrum.tones.length > 0,
      ]);
    }
    // 650 pictures, at 1 in 1,000 each.
    expect(strays).toBeLessThanOrEqual(4);
  });
});

describe('simulated faults show', () => {
  test.each([300, 7336, 60_000])('a feedback delay of %i samples, as an echo and not a tone', async (delay) => {
    const { autocorrelation, spectrum } = await picturesOfDevice(`laser-chaos:delay=${delay}`, 2 ** 18);
    // The laser takes a few samples to respond.
    expect(autocorrelation.echo.lag - delay).toBeOneOf([1, 2, 3, 4, 5]);
    expect(spectrum.tones).toEqual([]);
  });

  test.each([3, 0.1])('pickup of amplitude %d, as folded tones and not an echo', async (pickup) => {
    const { autocorrelation, spectrum } = await picturesOfDevice(`homodyne-raw:pickup=${pickup}`, 2 ** 18);
    // 211, 293 and 433 MHz, sampled at 250 MHz.
    expect(spectrum.tones.map(({ frequency }) => Math.round(250 * frequency)).sort()).toEqual([39, 43, 67]);
    expect(autocorrelation.echo).toBeNull();
  });

  test('a slow source has neither', async () => {
    let level = 0;
    const samples = keystream(2 ** 18).map((byte) => {
      level = 0.98 * level + (byte - 127.5) / 20;
      return 128 + level;
    });
    const { autocorrelation, spectrum } = await picturesOf(samples);
    expect(autocorrelation.lagsOutside).toBeGreaterThan(100);
    expect([autocorrelation.echo, spectrum.tones]).toEqual([null, []]);
  });

  test('a stall long after the first samples', async () => {
    const { drift, autocorrelation } = await picturesOf(keystream(3_000_000).fill(255, 2_500_000, 2_501_000));
    const starts = drift.means.flatMap((mean, index) => (isOutside(mean, drift.band) ? index : []));
    expect(starts).toEqual([Math.floor(2_500_000 / drift.stretchSamples)]);
    expect(autocorrelation.lagsOutside).toBe(0);
  });

  test('a faint signal in a wide converter, close up', async () => {
    const samples = Uint32Array.from(keystream(5000), (byte) => 8_000_000 + 2 * (byte & 15));
    const { closeUp } = await picturesOf(samples, shapeOf(2 ** 24));
    expect(closeUp.filter(({ count }) => count > 0).map(({ firstValue }) => firstValue)).toEqual(
      Array.from({ length: 16 }, (_, code) => 8_000_000 + 2 * code),
    );
    expect((await picturesOf(idealSamples(5000, shapeOf(2 ** 24)), shapeOf(2 ** 24))).closeUp).toBeNull();
  });
});
