// Section 3.1.4: the restart data are 1,000 rows, each the first 1,000 samples after a restart of the source.
import { binomialUpperTail } from '../../math/statistics.ts';

export const RESTARTS: number = 1000;
/** The sanity check's 1% chance of a false alarm, shared among the rows and the columns. */
const LINE_ALARM_CHANCE: number = 1 - 0.99 ** (1 / (2 * RESTARTS));

/** The row or column in which one value is most common. */
export interface FullestLine {
  /** From 0. */
  line: number;
  symbol: number;
  count: number;
}

/** The column dataset: the first sample of every restart, then the second of every restart, and so on. */
export function byColumns(rows: Uint8Array): Uint8Array {
  const columns = new Uint8Array(rows.length);
  for (let row = 0; row < RESTARTS; row++) {
    for (let column = 0; column < RESTARTS; column++) columns[column * RESTARTS + row] = rows[row * RESTARTS + column];
  }
  return columns;
}

export function fullestLine(lines: Uint8Array): FullestLine {
  let fullest: FullestLine = { line: 0, symbol: 0, count: 0 };
  const counts = new Uint16Array(256);
  for (let line = 0; line < RESTARTS; line++) {
    counts.fill(0);
    for (let index = line * RESTARTS; index < (line + 1) * RESTARTS; index++) counts[lines[index]]++;
    const count = Math.max(...counts);
    if (count > fullest.count) fullest = { line, symbol: counts.indexOf(count), count };
  }
  return fullest;
}

/**
 * The highest count that passes the sanity check. As in NIST's program, it is that of the worst source with this
 * min-entropy: as many values as can have the highest chance, and one with the rest. That program simulates. Here the
 * values' exact tails are added, which is too high by less than the sum's square (1e-11), since one full cell only
 * makes another less likely.
 */
export function sanityCutoff(minEntropy: number): number {
  const chance = 2 ** -minEntropy;
  const likeliest = Math.floor(1 / chance);
  const rest = Math.max(0, 1 - likeliest * chance);
  const chanceAbove = (count: number): number =>
    likeliest * binomialUpperTail(count + 1, RESTARTS, chance) + binomialUpperTail(count + 1, RESTARTS, rest);
  let cutoff = Math.floor(RESTARTS * chance);
  while (chanceAbove(cutoff) > LINE_ALARM_CHANCE) cutoff++;
  return cutoff;
}
