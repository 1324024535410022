// Rows drawn without replacement never repeat a value, which every test of independent samples would call a flaw.
// Each row is one of so many equally likely rows, so its rank among them gives bits that are exactly uniform.
import { range } from '../../../math/numbers.ts';
import { figure } from '../../figures.ts';
import { type Draws, LEAST_CHANCE, type Symbols } from '../../samples.ts';
import { setsWidth } from '../options.ts';
import { badCapture, type Reading } from '../reading.ts';
import { peek } from '../streams.ts';
import { alphabetOfWidth } from './alphabet.ts';
import type { Samples } from './index.ts';

/** Ranking a row takes time in the square of its length. */
const MOST_ROW_LENGTH = 256;
const MOST_POOL_SIZE = 1024;
/** Rows are told from this many samples. */
const OPENING_SAMPLES = 10_000;

function rowsOf(symbols: number[], rowLength: number): number[][] {
  return range(Math.floor(symbols.length / rowLength)).map((row) =>
    symbols.slice(row * rowLength, (row + 1) * rowLength),
  );
}

function isRising(row: number[]): boolean {
  return row.every((value, index) => index === 0 || value > row[index - 1]);
}

/** Whether the first `length` values of every row differ, where independent ones would not have. */
function neverRepeat(rows: number[][], length: number, poolSize: number): boolean {
  const starts = rows.map((row) => row.slice(0, length));
  const orders = starts.every(isRising) ? range(length).reduce((product, index) => product * (index + 1), 1) : 1;
  const chance = range(length).reduce((product, index) => product * (1 - index / poolSize), 1 / orders);
  return chance ** rows.length < LEAST_CHANCE && starts.every((row) => new Set(row).size === length);
}

/** How many rows there can be, and a function that numbers them from 0. */
function ranking({ rowLength, poolSize, isSorted }: Draws): [count: bigint, rankOf: (row: number[]) => bigint] {
  if (!isSorted) {
    const rankOf = (row: number[]): bigint =>
      row.reduce((rank, value, index) => {
        const passed = row.slice(0, index).filter((earlier) => earlier < value).length;
        return rank * BigInt(poolSize - index) + BigInt(value - passed);
      }, 0n);
    return [range(rowLength).reduce((count, index) => count * BigInt(poolSize - index), 1n), rankOf];
  }
  // The combinatorial number system, from Pascal's triangle.
  const choose: bigint[][] = [[1n]];
  for (const above of range(poolSize)) {
    choose.push(range(rowLength + 1).map((taken) => (choose[above][taken] ?? 0n) + (choose[above][taken - 1] ?? 0n)));
  }
  return [
    choose[poolSize][rowLength],
    (row: number[]): bigint => row.reduce((rank, value, index) => rank + (choose[value][index + 1] ?? 0n), 0n),
  ];
}

/** Elias's method: the count is a sum of powers of two, and a rank is uniform within the power that it falls in. */
function uniformBits(rank: bigint, count: bigint): string {
  const width = (rank ^ count).toString(2).length - 1;
  return width === 0 ? '' : BigInt.asUintN(width, rank).toString(2).padStart(width, '0');
}

async function* bitsOfRows(chunks: AsyncIterable<Symbols>, draws: Draws, lowest: number): AsyncGenerator<Symbols> {
  const [count, rankOf] = ranking(draws);
  let held: number[] = [];
  let rowCount = 0;
  for await (const chunk of chunks) {
    held = held.concat(Array.from(chunk, (symbol) => symbol - lowest));
    const rows = rowsOf(held, draws.rowLength);
    held = held.slice(rows.length * draws.rowLength);
    const bits = rows.map((row) => {
      rowCount++;
      const isDrawn = new Set(row).size === row.length && row.every((value) => value >= 0 && value < draws.poolSize);
      if (isDrawn && (!draws.isSorted || isRising(row))) return uniformBits(rankOf(row), count);
      throw badCapture(
        `row ${figure(rowCount)} is not drawn without replacement from the same values as the rows above it`,
      );
    });
    yield Uint8Array.from(bits.join(''), Number);
  }
}

export async function asIndependent(
  samples: Samples,
  rowLength: number = 1,
  reading: Reading,
  keepsDraws?: boolean,
): Promise<Samples & { draws?: Draws }> {
  const { alphabet } = samples;
  const mayBeDraws = rowLength > 1 && rowLength <= MOST_ROW_LENGTH && alphabet.alphabetSize <= MOST_POOL_SIZE;
  if (!mayBeDraws || !alphabet.inferred || setsWidth(reading.options)) return samples;
  const opening: number[] = [];
  const { all: chunks } = await peek(
    samples.chunks,
    (chunk) =>
      opening.push(...chunk.subarray(0, OPENING_SAMPLES - opening.length)) === OPENING_SAMPLES ||
      reading.pace === 'live',
  );
  const rows = rowsOf(opening, rowLength);
  const lowest = Math.min(...opening);
  const poolSize = Math.max(...opening) - lowest + 1;
  // Equal rows are a counter that wraps or a dead source, whatever else they are.
  if (rows.every((row) => `${row}` === `${rows[0]}`)) return { ...samples, chunks };
  if (!neverRepeat(rows, rowLength, poolSize)) {
    const drawn = range(rowLength).findLast(
      (length) => length > 2 && length >= rowLength - 2 && neverRepeat(rows, length, poolSize),
    );
    if (drawn === undefined) return { ...samples, chunks };
    throw badCapture(
      `the first ${drawn} values of each row are drawn without replacement, and the others are not. ` +
        `Choose one drawing with --column, such as --column 1-${drawn} if the rows hold nothing else`,
    );
  }

  const draws = { rowLength, poolSize, isSorted: rows.every(isRising) };
  reading.notes.push(
    `Each row holds ${rowLength} of ${poolSize} values, drawn without replacement${draws.isSorted ? ' and sorted' : ''}. ` +
      'An audit judges the rows as such, and the independent bits that they hold.',
  );
  if (keepsDraws) return { ...samples, chunks, draws };
  return {
    format: samples.format,
    alphabet: alphabetOfWidth(1, false),
    chunks: bitsOfRows(chunks, draws, lowest),
    draws,
  };
}
