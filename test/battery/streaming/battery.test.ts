import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { StreamingBattery } from '../../../src/battery/streaming/index.ts';
import { countSegment, planOf } from '../../../src/battery/streaming/plan.ts';
import { STREAMING_TESTS } from '../../../src/battery/streaming/registry.ts';
import { Totals } from '../../../src/battery/streaming/totals.ts';
import { range } from '../../../src/math/numbers.ts';
import { allocateSymbols } from '../../../src/sources/samples.ts';
import { keystream } from '../../support/keystream.ts';

const [KiB, MiB] = [2 ** 10, 2 ** 20];
const FAILS = 1e-7;

const rangeOf = (alphabetSize) => ({ alphabetSize, bitsPerSample: Math.ceil(Math.log2(alphabetSize)) });

function looksAt(symbols, only, alphabetSize = 256) {
  const battery = new StreamingBattery({ ...rangeOf(alphabetSize), only });
  battery.push(symbols);
  return battery.looks();
}

function expectFailure(look, finding) {
  expect(look.pValue).toBeLessThan(FAILS);
  expect(look.finding).toMatch(finding);
}

const idealWords = (count, key) => new Uint32Array(Uint8Array.from(keystream(4 * count, key)).buffer);

/** `next` gets an ideal word, and a function that gives the word so many back. The first 2,000 stay ideal. */
function bytesOfWords(byteCount, next) {
  const words = idealWords(byteCount / 4);
  for (let index = 2000; index < words.length; index++)
    words[index] = next(words[index], (lag) => words[index - lag], index);
  return new Uint8Array(words.buffer, 8000);
}

function idealSamples(alphabetSize, count, key) {
  const words = idealWords(2 * count, key);
  const draw = (_, index) => Math.floor((words[2 * index] / 2 ** 32 + words[2 * index + 1] / 2 ** 64) * alphabetSize);
  return allocateSymbols(rangeOf(alphabetSize).bitsPerSample, count).map(draw);
}

function congruential(stateBits, byteCount) {
  const words = new BigUint64Array(byteCount / 8);
  let state = 1n;
  for (let index = 0; index < words.length; index++) {
    state = BigInt.asUintN(stateBits, state * 0x2360ed051fc65da44385df649fccf645n + 1n);
    words[index] = state >> BigInt(stateBits - 64);
  }
  return new Uint8Array(words.buffer);
}

const rotate = (word, bits) => (word << bits) | (word >>> (32 - bits));
const isHeavy = (word) => (word >>> 0).toString(2).replaceAll('0', '').length > 16;
const mix = (value) =>
  [0x6c8e9cf5, 0xb5297a4d, 0x68e31da5].reduce((word, factor) => Math.imul(word ^ (word >>> 15), factor), value);
/** One word in 8 is made heavy or light, to match what `rule` says. */
const leaning = (rule) => (word, back) => (mix(word) >>> 29 > 0 || isHeavy(word) === rule(back) ? word : ~word);

/** For each test, generators that it must fail, and what it must say of them. */
const FLAWS = {
  Copies: [
    [
      () => keystream(200 * KiB).copyWithin(150_001, 77, 109),
      /the same 16 samples or more come after 77 samples, and again after 150,001/,
    ],
  ],
  'Common divisor': [
    [() => bytesOfWords(16 * KiB, (word) => 1001 * (word >>> 10) + 5), /all differ by multiples of 1,001/],
  ],
  Residues: [
    [() => bytesOfWords(256 * KiB, (word) => (word % 7 === 3 && word & 1 ? word + 1 : word)), /past a multiple of 7/],
  ],
  'Binary rank': [[() => bytesOfWords(16 * KiB, (_, back) => rotate(back(3), 9) + rotate(back(7), 5)), /have rank/]],
  'High-order differences': [[() => congruential(128, 4 * KiB), /order 16 between 32-bit words 32 apart/]],
  'Birthday spacings': [
    [() => bytesOfWords(256 * KiB, (_, back) => (back(1) * 1_588_635) % (2 ** 32 - 5)), /equal spacings came/],
  ],
  Collisions: [
    [() => bytesOfWords(2.5 * MiB, (_, __, index) => mix(index)), /32 bits, .* equalled an earlier one 0 times/],
    [() => bytesOfWords(256 * KiB, (word) => mix(word >>> 8)), /equalled an earlier one \d{2,} times/],
  ],
  Bursts: [
    [
      () => keystream(MiB).map((byte, index) => (index >> 10 === 700 ? byte | 1 : byte)),
      /after 716,800 samples, a bit is 1 in 5\d/,
    ],
  ],
  'Pattern frequencies': [
    [
      () => bytesOfWords(64 * KiB, (word, back) => (word % 10 < 2 ? (word & ~1) | ((back(2) ^ back(9)) & 1) : word)),
      /lowest bit of each 32-bit word, the XOR of numbers 1, 8 and 10/,
    ],
  ],
  'Float-shaped frequencies': [
    [() => bytesOfWords(512 * KiB, (word) => ((word & 511) === 256 ? word | (1 << 21) : word)), /above bit 8/],
  ],
  Gaps: [
    [() => bytesOfWords(256 * KiB, (word, back) => (word % 100 === 0 ? back(1500) : word)), /gaps of 3,000 between/],
    [() => bytesOfWords(2 * MiB, (_, back) => back(24) + back(55)), /words after a zero/],
  ],
  'Remainders mod 3': [
    [
      () => bytesOfWords(64 * KiB, (_, back) => rotate(back(1), 13) + rotate(back(4), 7)),
      /numbers 1, 4 and 5 in a run of the remainders mod 3 of 32-bit words/,
    ],
  ],
  'Weights of XORed blocks': [
    [
      () => bytesOfWords(256 * KiB, (word, back) => (mix(word) >>> 29 === 0 && isHeavy(word ^ back(1)) ? ~word : word)),
      /differ between neighbouring 32-bit words averages 15/,
    ],
    [
      () => bytesOfWords(256 * KiB, (word) => (mix(word) & 1 ? word : (word & ~3) | ((word >>> 2) & 3))),
      /varies 1\.0\d+ times/,
    ],
  ],
  'Neighbouring weights': [
    [
      () =>
        bytesOfWords(256 * KiB, (word, back) =>
          mix(word) >>> 29 ? word : (word & ~255) | (rotate((back(1) & 255) * 0x1010101, word & 7) & 255),
        ),
      /class each byte's count of ones/,
    ],
  ],
  'Block weights': [
    [
      () =>
        bytesOfWords(
          256 * KiB,
          leaning((back) => isHeavy(back(3)) !== isHeavy(back(11))),
        ),
      /numbers 1, 9 and 12 in a run of the heavy-or-light marks of 32-bit words/,
    ],
  ],
  'Weights after a signature': [
    [
      () =>
        bytesOfWords(
          256 * KiB,
          leaning((back) => isHeavy(back(2)) !== isHeavy(back(7))),
        ),
      /came 2 and 7 before/,
    ],
  ],
};

test.each(STREAMING_TESTS.map(({ name }) => name))('%s fails a bad generator, and says what it saw', (name) => {
  for (const [make, finding] of FLAWS[name]) expectFailure(looksAt(make(), [name])[0], finding);
});

test.each(['Pattern frequencies', 'Float-shaped frequencies'])('%s fails counts that are too even', (name) => {
  // Each 16-bit value comes 8 times, in an ideal order.
  const order = idealWords(2 ** 19);
  const words = new Uint16Array(2 ** 19).map((_, index) => index);
  for (let last = words.length - 1; last > 0; last--) {
    const other = order[last] % (last + 1);
    [words[last], words[other]] = [words[other], words[last]];
  }
  expectFailure(looksAt(new Uint8Array(words.buffer, 0, 128 * KiB), [name])[0], /vary 0\.[89]\d* times/);
});

describe.each([2, 6, 8, 100, 4096, 1e6, 2 ** 31, 2 ** 32])('samples with %i values', (alphabetSize) => {
  const count = 40_000;

  test('pass when they are ideal', () => {
    for (const { pValue } of looksAt(idealSamples(alphabetSize, count, 1), undefined, alphabetSize))
      expect(pValue).toBeGreaterThan(1e-3);
  });

  test('fail when each may repeat the last', () => {
    const [samples, coins] = [idealSamples(alphabetSize, count, 2), keystream(count, 3)];
    for (let index = 1; index < count; index++) if (coins[index] < 32) samples[index] = samples[index - 1];
    expect(looksAt(samples, ['Pattern frequencies'], alphabetSize)[0].pValue).toBeLessThan(FAILS);
  });

  test('fail when 140 bits of them come twice, out of step', () => {
    const samples = idealSamples(alphabetSize, count, 4).copyWithin(
      30_001,
      500,
      500 + Math.ceil(140 / Math.log2(alphabetSize)),
    );
    expectFailure(
      looksAt(samples, ['Copies'], alphabetSize)[0],
      /after (49\d|500) samples, and again after (29,99\d|30,00[01])/,
    );
  });
});

test.each(['Binary rank', 'High-order differences'])('%s finds a flaw in the middle of a segment', (name) => {
  const bytes = keystream(2 * MiB);
  bytes.set(congruential(64, 280 * KiB), 700_000);
  expectFailure(looksAt(bytes, [name])[0], /rank|differences/);
});

test('a copy of 16 bytes is found wherever it lies', () => {
  for (const place of [2 ** 18 - 16, 2 ** 18 - 1, 2 ** 18, 300 * KiB - 16]) {
    const [look] = looksAt(keystream(300 * KiB).copyWithin(place, 5, 21), ['Copies']);
    expectFailure(look, new RegExp(`after 5 samples, and again after ${place.toLocaleString('en-US')}$`));
  }
});

test('a shuffled range has too few collisions', () => {
  const samples = new Uint32Array(12_000).map((_, index) => (index * 618_033) % 1e6);
  expectFailure(looksAt(samples, ['Collisions'], 1e6)[0], /equalled an earlier one 0 times/);
});

test('no input is too short', () => {
  for (const length of [0, 1, 7, 33]) {
    for (const { pValue } of looksAt(keystream(length))) expect(pValue).toBeGreaterThan(1e-3);
  }
});

test('constant input fails every test that can see it, with sound figures', () => {
  for (const byte of [0, 255]) {
    const looks = looksAt(new Uint8Array(64 * KiB).fill(byte));
    expect(looks.filter(({ pValue }) => pValue < FAILS).length).toBeGreaterThan(10);
    for (const { evidence, finding } of looks) expect(`${evidence} ${finding}`).not.toMatch(/NaN|undefined/);
  }
});

test('neither the sizes of pushes nor looks between them change the result', () => {
  const only = ['Bursts', 'Residues', 'High-order differences'];
  const bytes = keystream(16.5 * MiB).fill(7, 16.25 * MiB, 16.25 * MiB + 999);
  const expected = looksAt(bytes, only);
  const cuts = fc.array(fc.oneof(fc.nat(bytes.length), fc.constant(16 * MiB)), { minLength: 2, maxLength: 2 });
  const property = fc.property(cuts, (cuts) => {
    const battery = new StreamingBattery({ ...rangeOf(256), only });
    for (const [index, end] of [...cuts.sort((a, b) => a - b), bytes.length].entries()) {
      if (index === 2) battery.looks();
      battery.push(bytes.subarray(cuts[index - 1] ?? 0, end));
    }
    expect(battery.looks()).toEqual(expected);
  });
  fc.assert(property, { seed: 1, numRuns: 4 });
});

describe('far into a long input', () => {
  /** What a test sees when only these segments, of all that it would have read, hold any data. */
  function looksAtSegments(name, segments) {
    const plan = planOf({ ...rangeOf(256), only: [name] });
    const totals = new Totals(plan);
    for (const [index, bytes] of segments) totals.add(countSegment(plan, bytes, index));
    return totals.looks()[0];
  }

  test('a copy of 64 KiB is found 8 GiB on', () => {
    const [early, late] = [keystream(MiB, 1), keystream(16 * MiB, 2)];
    early.copy(late, 12_345, 1000, 1000 + 64 * KiB);
    expectFailure(
      looksAtSegments('Copies', [
        [0, early],
        [511, late],
      ]),
      /again after 8,57\d,\d+,\d+$/,
    );
  });

  test('a flaw that starts after 100 GiB is found', () => {
    const linear = bytesOfWords(32 * KiB, (_, back) => back(1) ^ rotate(back(4), 5));
    expectFailure(looksAtSegments('Binary rank', [[6400, linear]]), /have rank/);
    const biased = bytesOfWords(
      64 * KiB,
      leaning((back) => isHeavy(back(1))),
    );
    const segments = range(16).map((turn) => [6400 + turn, biased]);
    expectFailure(looksAtSegments('Weights after a signature', segments), /came 1 before/);
  });

  test('a batch of decimated spacings spans segments', () => {
    const { probes } = planOf({ ...rangeOf(256), only: ['Birthday spacings'] });
    const tally = probes.at(-2).startTally();
    // The lowest 4 bits that a 128-bit congruential generator shows, at every 4,096th step.
    const jump = range(12).reduce(
      (factor) => BigInt.asUintN(128, factor * factor),
      0x2360ed051fc65da44385df649fccf645n,
    );
    let state = 0x9e3779b97f4a7c15n;
    const next = () => {
      state = BigInt.asUintN(128, state * jump);
      return Number((state >> 64n) & 255n);
    };
    for (const _ of range(63)) tally.add(new Uint8Array(512).map(next));
    expect(tally.judge()).toBeUndefined();
    expect(tally.judge(new Uint8Array(512).map(next)).evidence).toBeGreaterThan(50);
  });
});
