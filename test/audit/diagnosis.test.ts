// Every signal here is simulated.
import { describe, expect, test } from 'vitest';
import { diagnose } from '../../src/audit/causes/index.ts';
import { renderText } from '../../src/audit/text/index.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { keystream } from '../support/keystream.ts';
import { biasedBytes, quickAudit, uniforms } from './support.ts';

const faultsOf = (samples, shape = { lowestValue: 0, bitsPerSample: 8, alphabetSize: 256 }) =>
  Object.fromEntries(
    diagnose(samples, { description: { format: 'decimal', ...shape } }).map(({ name, evidence, remedy }) => [
      name,
      `${evidence} ${remedy}`,
    ]),
  );

function faultsOfSource(name, count = 2 ** 17) {
  const { samples, shape } = generateSamples(name, count);
  return faultsOf(samples, shape);
}

/** An 8-bit converter's view of Gaussian noise behind a one-pole filter, with `added(index)` on top. */
function converted({ count = 100_000, deviation = 20, pole = 0, added = () => 0, key = 1 } = {}) {
  const next = uniforms(2 * count, key);
  let noise = 0;
  const codes = new Uint8ClampedArray(count).map((_, index) => {
    const deviate = Math.sqrt(-2 * Math.log(1 - next())) * Math.cos(2 * Math.PI * next());
    noise = pole * noise + Math.sqrt(1 - pole ** 2) * deviate;
    return 128 + deviation * noise + added(index);
  });
  return new Uint8Array(codes.buffer);
}

const wave = (amplitude, period) => (index) => amplitude * Math.sin((2 * Math.PI * index) / period);

describe('a fault is named with its figures, and no other is', () => {
  test.each([1, 2, 3])('slow noise with mains hum (key %i)', (key) => {
    const faults = faultsOf(converted({ pole: 0.7, added: wave(10, 2000), key }));
    expect(Object.keys(faults)).toEqual(['Bell shape', 'Tones', 'Limited bandwidth']);
    // The hum holds 50 of 450 in power, and 0.7^8.4 is 0.05.
    expect(faults['Bell shape']).toMatch(/around 128 with a deviation of 21\.\d/);
    const [period, share] = faults.Tones.match(/every ([\d,]+) samples.*holds ([\d.]+)% of the power\. A tone/).slice(
      1,
    );
    expect(Math.abs(period.replace(',', '') - 2000)).toBeLessThanOrEqual(10);
    expect(Math.abs(share - 11.1)).toBeLessThan(1.5);
    expect(faults['Limited bandwidth']).toMatch(/correlation of 0\.(69|7|71),.*one sample in (8|9|10),/);
  });

  test.each([
    ['white noise', {}, ['Bell shape']],
    ['too much gain', { deviation: 60 }, ['Bell shape', 'Clipping']],
    ['warming up', { added: (index) => index / 2000 - 25 }, ['Bell shape', 'Drift']],
    ['very slow noise', { pole: 0.98 }, ['Bell shape', 'Limited bandwidth']],
    ['a bare tone', { deviation: 0, added: wave(100, 37.3) }, ['Tones']],
    ['a tone at half the sampling rate', { added: (index) => 5 * (-1) ** index }, ['Bell shape', 'Tones']],
  ])('%s', (_, settings, names) => {
    expect(Object.keys(faultsOf(converted(settings)))).toEqual(names);
  });

  test.each([0, 20])('a wild first sample is no drift, above noise of deviation %i', (deviation) => {
    const samples = Uint32Array.from(converted({ count: 5000, deviation })).with(0, 4e9);
    expect(Object.keys(faultsOf(samples, { lowestValue: 0, bitsPerSample: 32, alphabetSize: 2 ** 32 })).join()).toMatch(
      /^(Bell shape)?$/,
    );
  });

  test('a stuck bit', () => {
    const faults = faultsOf(keystream(20_000).map((byte) => byte | 8));
    expect(faults).toEqual({
      'Missing codes': expect.stringContaining('Between 8 and 255, the samples skip 120 values'),
    });
  });

  test('a replayed buffer', () => {
    const faults = faultsOf(Buffer.alloc(100_000, keystream(4099)));
    expect(faults).toEqual({ Echo: expect.stringContaining('the one 4,099 before') });
  });

  test("a laser's delay, and a detector's pickup", () => {
    expect(faultsOfSource('laser-chaos').Echo).toMatch(/the one 7,3\d\d before/);
    // 211, 293 and 433 MHz, sampled at 250 MHz.
    const tones = faultsOfSource('homodyne-raw:pickup=3').Tones.match(/\b0\.\d+/g);
    expect(tones.sort()).toEqual(['0.156', '0.172', '0.268']);
  });
});

test('outliers are no echo', () => {
  const samples = Uint32Array.from(converted({ count: 10_000 }), (code, index) =>
    index % 4000 === 900 ? 90_000 : code,
  );
  expect(faultsOf(samples, { lowestValue: 0, bitsPerSample: 17, alphabetSize: 2 ** 17 }).Echo).toBeUndefined();
});

test('modulo bias is named, and one loaded face is not taken for it', () => {
  const shapeOf = (alphabetSize) => ({ lowestValue: 0, bitsPerSample: 7, alphabetSize });
  expect(
    faultsOf(
      keystream(20_000).map((byte) => byte % 100),
      shapeOf(100),
    ),
  ).toEqual({ 'Modulo bias': expect.stringMatching(/56 come 50% more often.*is 200 or more/) });
  expect(
    faultsOf(
      keystream(20_000).map((byte) => Math.min(byte % 7, 5)),
      shapeOf(6),
    )['Modulo bias'],
  ).toBeUndefined();
});

test('damage is named before the source is blamed', () => {
  const damaged = Buffer.from(keystream(20_000).toString('latin1').replaceAll('\n', '\r\n'), 'latin1');
  const shape = { format: 'binary', lowestValue: 0, bitsPerSample: 8, alphabetSize: 256 };
  expect(Object.keys(faultsOf(damaged, shape))).toEqual(['Text mode']);
});

test('a flaw of another kind gets no physical cause', () => {
  expect(faultsOfSource('minstd')).toEqual({ Generator: expect.stringContaining('cryptographic generator') });
  // A counter is a sawtooth, but no hum.
  expect(Object.keys(faultsOf(new Uint8Array(20_000).map((_, index) => 37 * index)))).toEqual(['Generator']);
  for (const chance of [0.55, 0.65, 0.75]) expect(faultsOf(biasedBytes(20_000, chance))).toEqual({});
  expect(faultsOf(new Uint8Array(5000))).toEqual({});
});

test('a perfect source of any width gets none', () => {
  for (let key = 0; key < 60; key++) {
    const count = 4096 + 100 * key;
    const words = new Uint32Array(new Uint8Array(keystream(4 * count, key)).buffer);
    const alphabetSize = [2, 6, 16, 100, 256, 2 ** 32][key % 6];
    const shape = { lowestValue: 0, alphabetSize, bitsPerSample: Math.ceil(Math.log2(alphabetSize)) };
    const { Generator: _, ...others } = faultsOf(
      words.map((word) => word % alphabetSize),
      shape,
    );
    expect(others, `key ${key}`).toEqual({});
  }
});

test('the text report gives the causes of a failure before its checks', async () => {
  const textOf = async (bytes) => renderText(await quickAudit(bytes, { only: ['counts'] }));
  expect(await textOf(converted({ count: 20_000, added: wave(10, 50) }))).toMatch(
    /^FAIL.*\n\nLikely causes:\n {2}- Bell shape.*- Tones: A wave repeats every 50 samples.*\n\n {2}Check/s,
  );
  expect(await textOf(keystream(20_000))).not.toContain('Likely causes');
});
