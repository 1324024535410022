// Slow and readable versions of the kernels' loops. They take arrays of bytes, and return arrays of numbers.
import { range, sum } from '../../../src/math/numbers.ts';

export const bitsOf = (bytes) => [...bytes].flatMap((byte) => range(8).map((bit) => (byte >> bit) & 1));
export const numberOf = (digits, base) => digits.reduceRight((value, digit) => value * base + digit, 0);
const bigNumberOf = (bytes) => bytes.reduceRight((value, byte) => value * 256n + BigInt(byte), 0n);
const weightOf = (bytes) => sum(bitsOf(bytes));

export const windowsOf = (values, length, step = length) =>
  range(Math.max(0, Math.floor((values.length - length) / step) + 1)).map((index) =>
    values.slice(index * step, index * step + length),
  );

export function histogram(values, cells) {
  const counts = Array(cells).fill(0);
  for (const value of values) counts[value]++;
  return counts;
}

export const countWindows = (digits, base, length, step = 1) =>
  histogram(
    windowsOf(digits, length, step).map((window) => numberOf(window, base)),
    base ** length,
  );

export function partOfWords(bytes, wordBytes, bits, isHighest) {
  const kept = windowsOf(bitsOf(bytes), 8 * wordBytes).flatMap((word) =>
    isHighest ? word.slice(-bits) : word.slice(0, bits),
  );
  return windowsOf(kept, 8).map((byte) => numberOf(byte, 2));
}

export function fillWords(samples, alphabetSize, samplesPerWord, wordBits, filler) {
  const values = BigInt(alphabetSize) ** BigInt(samplesPerWord);
  const wordValues = 2n ** BigInt(wordBits);
  return windowsOf(samples, samplesPerWord).map((group, index) => {
    const [number, spare] = [BigInt(numberOf(group.reverse(), alphabetSize)), BigInt(filler[index])];
    return Number(
      wordValues % values === 0n ? spare - (spare % values) + number : (number * wordValues + spare) / values,
    );
  });
}

export const countFloats = (bytes, rows, cellBits) =>
  histogram(
    windowsOf(bitsOf(bytes), 32).map((word) => {
      const zeros = Math.min([...word, 1].indexOf(1), rows - 1);
      return zeros * 2 ** cellBits + numberOf(word.slice(zeros + 1, zeros + 1 + cellBits), 2);
    }),
    rows * 2 ** cellBits,
  );

export const heavyMarks = (bytes, blockBytes) =>
  windowsOf(bytes, blockBytes).map((block) =>
    weightOf(block) === 4 * blockBytes ? block[0] & 1 : Number(weightOf(block) > 4 * blockBytes),
  );

export const countWeights = (bytes, blockBytes, lag) =>
  histogram(
    windowsOf(bytes, blockBytes + lag, blockBytes).map((both) =>
      weightOf(range(blockBytes).map((index) => both[index] ^ (lag ? both[index + lag] : 0))),
    ),
    8 * blockBytes + 1,
  );

export function countSignatures(bytes, wordBytes, margin, length) {
  const sums = Array(2 * 3 ** length).fill(0);
  const excesses = windowsOf(bytes, wordBytes).map((word) => weightOf(word) - 4 * wordBytes);
  for (const window of windowsOf(excesses, length + 1, 1)) {
    const digits = window.slice(0, -1).map((excess) => (Math.abs(excess) <= margin ? 1 : 1 + Math.sign(excess)));
    sums[2 * numberOf(digits, 3)]++;
    sums[2 * numberOf(digits, 3) + 1] += window.at(-1);
  }
  return sums;
}

export const blockResidues = (bytes, blockBytes) =>
  windowsOf(bytes, blockBytes)
    .filter((block) => block.some((byte) => byte !== 255))
    .map((block) => Number(bigNumberOf(block) % 3n));

const wordsOf = (bytes, wordBytes) => windowsOf(bytes, wordBytes).map((word) => numberOf(word, 256));

/** At each step, every value that has been seen has one chance in 65,536 of ending its gap. */
export function countGaps(bytes, bins, width) {
  const table = Array(2 * bins).fill(0);
  const lastSeen = new Map();
  for (const [time, word] of wordsOf(bytes, 2).entries()) {
    for (const [value, seenAt] of lastSeen) {
      const bin = Math.floor((time - seenAt - 1) / width);
      if (bin >= bins) continue;
      table[bin] += Number(value === word);
      table[bins + bin] += 1 / 65536;
    }
    lastSeen.set(word, time);
  }
  return table;
}

export function countRepeatsSinceZero(bytes, bins) {
  const table = Array(2 * bins).fill(0);
  let since = [];
  for (const word of wordsOf(bytes, 2)) {
    if (since[0] === 0 && since.length <= bins) {
      table[since.length - 1] += Number(since.includes(word));
      table[bins + since.length - 1] += new Set(since).size / 65536;
    }
    since = word === 0 ? [0] : [...since, word];
  }
  return table;
}

export function rankOfWindows(bytes, rows, rowBytes, step) {
  const windows = windowsOf(bytes, rowBytes, step).map(bigNumberOf);
  const basis = [];
  for (const row of range(rows)) {
    const rest = basis.reduce(
      (value, other) => (value & other & -other ? value ^ other : value),
      windows[row] ^ windows[row + 1],
    );
    if (rest > 0n) basis.push(rest);
  }
  return basis.length;
}

export function countEqualSpacings(bytes, wordBytes, dimensions, shift, bits) {
  const parts = windowsOf(bitsOf(bytes), 8 * wordBytes).map((word) => numberOf(word.slice(shift, shift + bits), 2));
  const points = new Set(windowsOf(parts, dimensions).map((point) => numberOf(point.reverse(), 2 ** bits)));
  const spacings = windowsOf(
    [...points].sort((a, b) => a - b),
    2,
    1,
  ).map(([low, high]) => high - low);
  return sum([...new Set(spacings)].map((spacing) => spacings.filter((other) => other === spacing).length >> 1));
}

export function countCollisions(bytes, windowBytes, step) {
  const seen = new Map();
  let [repeats, rivals] = [0, 0];
  for (const window of windowsOf(bytes, windowBytes, step)) {
    const context = String(window.slice(0, windowBytes - step));
    rivals += [...seen.values()].filter((other) => other === context).length;
    repeats += Number(seen.has(String(window)));
    seen.set(String(window), context);
  }
  return [repeats, rivals];
}

export function countSmallDifferences(bytes, stride, order) {
  const differences = range(order).reduce(
    (words) => words.slice(stride).map((word, index) => (word - words[index]) >>> 0),
    wordsOf(bytes, 4),
  );
  return differences.filter((difference) => [0, 15].includes((difference >>> order) & 15)).length;
}

/** The length of each sum of roots of 1, as a function of the multipliers of the digits. */
export function spectrum(counts, base) {
  const digitsOf = (number) => [...number.toString(base)].reverse().map(Number);
  return counts.map((_, multipliers) => {
    const angles = counts.map(
      (_, cell) =>
        (2 * Math.PI * sum(digitsOf(cell).map((digit, place) => digit * (digitsOf(multipliers)[place] ?? 0)))) / base,
    );
    return Math.hypot(
      ...[Math.cos, Math.sin].map((wave) => sum(counts.map((count, cell) => count * wave(angles[cell])))),
    );
  });
}

const SPREADER = 0x9e3779b97f4a7c15n;
const quartersOf = (low, high) => [low, high].flatMap((half) => [Number(half % 2n ** 32n), Number(half >> 32n)]);

export const byteAnchors = (bytes, limit) =>
  windowsOf(bytes, 16, 1)
    .map((stretch, offset) => {
      const words = wordsOf(stretch, 4);
      return [...words, offset, Math.imul(words[0], Number(SPREADER >> 32n)) >>> (offset % 16 === 0 ? 4 : 0)];
    })
    .filter((record) => record[5] <= limit);

export const anchors = (samples, alphabetSize, halfLength, limit) =>
  windowsOf(samples, 2 * halfLength, 1)
    .map((stretch, offset) => {
      const [early, late] = windowsOf(stretch, halfLength).map((half) =>
        half.reduce((value, sample) => value * BigInt(alphabetSize) + BigInt(sample), 0n),
      );
      return [...quartersOf(early, late), offset, Number(BigInt.asUintN(64, early * SPREADER) >> 32n)];
    })
    .filter((record) => record[5] <= limit);
