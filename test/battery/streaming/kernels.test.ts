import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  arrayAt,
  copyIn,
  countCells,
  kernel,
  reserve,
  reserveZeroed,
  tabulate,
  withScratch,
} from '../../../src/battery/streaming/kernel.ts';
import { layoutOf, samplesFitting } from '../../../src/battery/streaming/layout.ts';
import { FURTHER_VIEWS, HALVES_OF_64, MAIN_VIEWS } from '../../../src/battery/streaming/views.ts';
import { range, sum } from '../../../src/math/numbers.ts';
import { allocateSymbols } from '../../../src/sources/samples.ts';
import { keystream } from '../../support/keystream.ts';
import * as plain from './plain-loops.ts';

const between = (min, max) => fc.noBias(fc.integer({ min, max }));
const oneOf = fc.constantFrom;

/** Ideal bytes, or ones with so few values that the rare paths are taken: zeros, all ones, ties and repeats. */
const anyBytes = (least = 0, most = 700) =>
  fc
    .tuple(between(least, most), fc.nat(), oneOf(null, [0, 255], [0, 0, 0, 1], [255, 255, 255, 15], [3, 60, 129]))
    .map(([length, key, values]) => [...keystream(length, key)].map((byte) => values?.[byte % values.length] ?? byte));

/** The check gets the bytes' address too. Stray bytes follow them, which no result may depend on. */
function forAll(bytes, ...rest) {
  const check = rest.pop();
  const property = fc.property(bytes, ...rest, (bytes, ...values) => {
    withScratch(() => check(bytes, copyIn(Uint8Array.from([...bytes, ...keystream(32, 9)])), ...values));
  });
  fc.assert(property, { seed: 1, numRuns: 30 });
}

const same = (values, expected) => expect([...values].join()).toBe(expected.join());

test('views', () => {
  for (const view of [...MAIN_VIEWS, ...FURTHER_VIEWS, ...HALVES_OF_64]) {
    const bytes = keystream(328);
    const expected = plain.partOfWords(
      bytes,
      (view.thinning * view.bits) / 8,
      view.bits,
      view.name.includes('highest'),
    );
    withScratch(() => same(arrayAt(Uint8Array, view.extract(copyIn(bytes), bytes.length), expected.length), expected));
  }
});

const ALPHABETS = [2, 3, 6, 8, 16, 37, 128, 255, 257, 4096, 1e6, 2 ** 31, 2 ** 32 - 1];

function samplesOf(alphabetSize, count) {
  const layout = layoutOf({ alphabetSize, bitsPerSample: Math.ceil(Math.log2(alphabetSize)) });
  const bytes = keystream(4 * count, 2);
  const samples = allocateSymbols(layout.bitsPerSample, count).map(
    (_, index) => bytes.readUInt32LE(4 * index) % alphabetSize,
  );
  return { ...layout, samples: samples.fill(alphabetSize - 1, 0, 9) };
}

test.each(ALPHABETS)('words and anchors of samples with %i values', (alphabetSize) => {
  const { samples, wordBytes, samplesPerWord } = samplesOf(alphabetSize, 240);
  const count = samples.length / samplesPerWord;
  const filler = new samples.constructor(Uint8Array.from(keystream(count * wordBytes, 3)).buffer);
  withScratch(() => {
    const [source, words, records] = [copyIn(samples), copyIn(filler), reserve(24 * 240)];
    kernel.fillWords(source, count, wordBytes, samplesPerWord, alphabetSize, words);
    same(
      arrayAt(samples.constructor, words, count),
      plain.fillWords([...samples], alphabetSize, samplesPerWord, 8 * wordBytes, filler),
    );

    const half = samplesFitting(64, alphabetSize);
    const found = kernel.findAnchors(source, 240, wordBytes, alphabetSize, half, 2 ** 31, records, 240);
    same(arrayAt(Uint32Array, records, 6 * found), plain.anchors([...samples], alphabetSize, half, 2 ** 31).flat());
  });
});

test.each([3, 6, 8, 37])('samples with %i values and all fillers make each byte equally often', (alphabetSize) => {
  const { samplesPerWord } = samplesOf(alphabetSize, 0);
  const groups = range(alphabetSize ** samplesPerWord);
  const digits = (group) =>
    range(samplesPerWord).map((place) => Math.floor(group / alphabetSize ** place) % alphabetSize);
  const samples = groups.flatMap((group) => range(256).flatMap(() => digits(group)));
  const words = plain.fillWords(
    samples,
    alphabetSize,
    samplesPerWord,
    8,
    groups.flatMap(() => range(256)),
  );
  same(plain.histogram(words, 256), Array(256).fill(groups.length));
});

test('anchors of bytes', () =>
  forAll(anyBytes(), oneOf(2 ** 32 - 1, 2 ** 29, 2 ** 25), oneOf(5, 700), (bytes, source, limit, room) => {
    const records = reserve(24 * room);
    const found = kernel.findByteAnchors(source, bytes.length, limit, records, room);
    same(arrayAt(Uint32Array, records, 6 * found), plain.byteAnchors(bytes, limit).slice(0, room).flat());
  }));

test('windows of bits', () =>
  forAll(anyBytes(), between(1, 10), oneOf(1, 4, 8, 16), (bytes, source, length, step) =>
    same(
      countCells(2 ** length, (counters) => kernel.countWindows(source, bytes.length, length, step, counters)),
      plain.countWindows(plain.bitsOf(bytes), 2, length, step),
    ),
  ));

test('float-shaped windows', () =>
  forAll(anyBytes(), between(1, 12), between(1, 6), (bytes, source, rows, cellBits) =>
    same(
      countCells(rows * 2 ** cellBits, (counters) =>
        kernel.countFloats(source, bytes.length >> 2, rows, cellBits, counters),
      ),
      plain.countFloats(bytes, rows, cellBits),
    ),
  ));

test('windows of symbols', () =>
  forAll(anyBytes(), between(1, 5), (bytes, source, length) => {
    const symbols = keystream(256).map((byte) => byte & 3);
    same(
      countCells(4 ** length, (counters) =>
        kernel.countSymbolWindows(source, bytes.length, copyIn(symbols), length, counters),
      ),
      plain.countWindows(
        bytes.map((byte) => symbols[byte]),
        4,
        length,
      ),
    );
  }));

test('heavy blocks at several scales', () =>
  forAll(anyBytes(), oneOf(1, 2, 4, 8, 16, 64), between(1, 5), (bytes, source, least, length) => {
    const scores = reserve(4 * bytes.length);
    for (const size of [least, 2 * least, 4 * least]) {
      const blocks = Math.floor(bytes.length / size);
      if (size === least) kernel.blockScores(source, blocks, size, scores);
      else kernel.addScorePairs(scores, blocks);
      same(
        countCells(2 ** length, (counters) => kernel.countHeavyWindows(scores, blocks, 8 * size, length, counters)),
        plain.countWindows(plain.heavyMarks(bytes, size), 2, length),
      );
    }
  }));

test('weights of blocks and of XORed blocks', () =>
  forAll(anyBytes(128), oneOf(1, 2, 4, 8, 16, 64), oneOf(0, 1), (bytes, source, size, isXored) => {
    const blocks = Math.floor(bytes.length / size) - isXored;
    same(
      tabulate(Uint32Array, 8 * size + 1, (table) => kernel.countWeights(source, blocks, size, isXored * size, table)),
      plain.countWeights(bytes, size, isXored * size),
    );
  }));

test('signatures', () =>
  forAll(anyBytes(), oneOf(2, 4, 8), between(0, 2), between(1, 4), (bytes, source, size, margin, length) =>
    same(
      tabulate(Float64Array, 2 * 3 ** length, (table) =>
        kernel.countSignatures(source, Math.floor(bytes.length / size), size, margin, length, table),
      ),
      plain.countSignatures(bytes, size, margin, length),
    ),
  ));

test('remainders mod 3 at two scales', () =>
  forAll(anyBytes(), oneOf(1, 2, 4, 8, 32), between(1, 5), (bytes, source, size, length) => {
    const residues = reserve(bytes.length);
    const count = kernel.blockResidues(source, Math.floor(bytes.length / size), size, residues);
    const counted = (count) =>
      countCells(3 ** length, (counters) => kernel.countResidueWindows(residues, count, length, counters));
    const expected = plain.blockResidues(bytes, size);
    same(counted(count), plain.countWindows(expected, 3, length));
    kernel.addResiduePairs(residues, count >> 1);
    same(
      counted(count >> 1),
      plain.countWindows(
        plain.windowsOf(expected, 2).map((pair) => sum(pair) % 3),
        3,
        length,
      ),
    );
  }));

test('gaps', () =>
  forAll(anyBytes(), between(1, 8), between(8, 40), between(1, 8), (bytes, source, fine, coarse, width) => {
    const scratch = reserveZeroed(4 * (65536 + 2 * (coarse * width + 2)));
    same(
      tabulate(Float64Array, 2 * (fine + coarse), (table) =>
        kernel.countGaps(source, bytes.length >> 1, fine, coarse, width, scratch, table),
      ),
      [...plain.countGaps(bytes, fine, 1), ...plain.countGaps(bytes, coarse, width)],
    );
  }));

test('repeats since a zero', () =>
  forAll(anyBytes(), between(1, 12), (bytes, source, bins) =>
    same(
      tabulate(Float64Array, 2 * bins, (table) =>
        kernel.countRepeatsSinceZero(source, bytes.length >> 1, bins, reserveZeroed(4 * 65536), table),
      ),
      plain.countRepeatsSinceZero(bytes, bins),
    ),
  ));

test('rank', () =>
  forAll(anyBytes(700), between(1, 160), oneOf(16, 32), oneOf(1, 4), (bytes, source, rows, rowBytes, step) =>
    expect(kernel.rankOfWindows(source, rows, rowBytes, step, reserve((rows + 256) * rowBytes))).toBe(
      plain.rankOfWindows(bytes, rows, rowBytes, step),
    ),
  ));

test('equal spacings', () =>
  forAll(
    anyBytes(),
    oneOf(1, 4, 8),
    between(1, 5),
    between(0, 2),
    between(1, 6),
    (bytes, source, size, dimensions, shift, bits) => {
      const count = Math.floor(bytes.length / size / dimensions);
      const points = reserve(8 * count);
      kernel.joinPoints(source, count, size, dimensions, shift, bits, points);
      expect(kernel.countEqualSpacings(points, count, reserve(8 * count))).toBe(
        plain.countEqualSpacings(bytes, size, dimensions, shift, bits),
      );
    },
  ));

test('collisions', () =>
  forAll(
    anyBytes(8, 400),
    oneOf([1, 1], [2, 1], [4, 1], [5, 1], [2, 2], [4, 4], [8, 8]),
    (bytes, source, [size, step]) => {
      const count = Math.floor((bytes.length - size) / step) + 1;
      same(
        tabulate(Float64Array, 2, (sums) =>
          kernel.countCollisions(source, count, size, step, reserveZeroed(8 * 512), 9, sums),
        ),
        plain.countCollisions(bytes, size, step),
      );
    },
  ));

test('small differences', () =>
  forAll(anyBytes(400), between(1, 5), between(1, 16), (bytes, source, stride, order) =>
    expect(kernel.countSmallDifferences(source, bytes.length >> 2, stride, order)).toBe(
      plain.countSmallDifferences(bytes, stride, order),
    ),
  ));

test('the strongest parity and ternary sum', () =>
  forAll(anyBytes(32, 32), oneOf([2, 4], [2, 32], [3, 3], [3, 27]), (bytes, _, [base, cells]) => {
    const lengths = plain.spectrum(bytes.slice(0, cells), base);
    const [counts, others] = [copyIn(Uint32Array.from(bytes.slice(0, cells))), reserveZeroed(4 * cells)];
    const found =
      base === 2 ? kernel.strongestParity(counts, cells) : kernel.strongestTernarySum(counts, cells, others);
    const [a, b] = [counts, others].map((part) => arrayAt(Int32Array, part, cells)[found]);
    expect(lengths[found]).toBeCloseTo(Math.max(...lengths.slice(1)), 6);
    expect(Math.sqrt(a * a - a * b + b * b)).toBeCloseTo(lengths[found], 6);
  }));
