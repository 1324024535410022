import { range, sum } from '../../../math/numbers.ts';
import { binomialTwoSidedTail, deviance } from '../../../math/statistics.ts';
import { quoted } from '../../../sources/capture/quoted.ts';
import type { Draws } from '../../../sources/samples.ts';
import { byValue, tally } from '../../../sources/tallies.ts';
import { judge, type Look, mostExtreme } from '../../check.ts';
import { counted, figure } from '../../wording.ts';
import type { Answer, Question } from '../stage.ts';
import { evenness, samplesFor } from './looks.ts';

const CHECK_COUNT = 3;
/** Fewer rows could hide a value that comes twice as often as the others. */
const LEAST_ROWS = 200;

export interface DrawsSection extends Draws {
  rowCount: number;
  /** In how many rows each value came, the lowest value first. */
  counts: number[];
}

/** Whether a row holds a given value is a toss of its own, so each count is exactly binomial. */
function valuesLook(counts: number[], names: string[], rowCount: number, { rowLength, poolSize }: Draws): Look {
  const expected = (rowCount * rowLength) / poolSize;
  return mostExtreme(
    counts.map((count, value) => ({
      pValue: binomialTwoSidedTail(count, rowCount, rowLength / poolSize),
      finding: `${names[value]} came in ${counted(count, 'row')}, against ${figure(Math.round(expected))} expected`,
      cause: `${names[value]} is drawn too ${count > expected ? 'often' : 'seldom'}`,
    })),
  );
}

function orderLook(rows: number[][], names: string[], { rowLength }: Draws): Look {
  return mostExtreme(
    range(rowLength).map((place) => {
      const counts = tally(rows.map((row) => row[place]));
      const { pValue, finding, cause } = evenness(
        names.map((_, value) => counts.get(value) ?? 0),
        'values',
        (value) => names[value],
      );
      return {
        pValue,
        finding: `at place ${place + 1}, ${finding}`,
        cause: `at place ${place + 1} of the rows, ${cause}`,
      };
    }),
  );
}

/** Drawing without replacement is more concentrated than drawing with it (Hoeffding, 1963), so Chernoff's bound holds. */
function carryOverLook(rows: number[][], { rowLength, poolSize }: Draws): Look {
  const shared = sum(rows.slice(1).map((row, above) => row.filter((value) => rows[above].includes(value)).length));
  const expected = ((rows.length - 1) * rowLength ** 2) / poolSize;
  return {
    pValue: Math.min(1, 2 * Math.exp(-deviance(shared, expected))),
    finding: `${counted(shared, 'value')} came again in the next row, against ${figure(Math.round(expected))} expected`,
    cause: `rows share too ${shared > expected ? 'many' : 'few'} values with the row above`,
  };
}

export function judgeDraws(
  written: string[],
  draws: Draws,
  { samples, budget }: Question,
): Answer<{ draws: DrawsSection }> {
  const { rowLength, poolSize, isSorted } = draws;
  // "07" and "7" are one ball, but a roulette wheel's "0" and "00" are two.
  const spellings = written.map((value) => (Number(value) ? `${Number(value)}` : value));
  const seen = [...new Set(spellings)].sort(byValue);
  const valueOfSpelling = new Map(seen.map((spelling, value) => [spelling, value]));
  const values = spellings.map((spelling) => Number(valueOfSpelling.get(spelling)));
  const rows = range(Math.floor(values.length / rowLength)).map((row) =>
    values.slice(row * rowLength, (row + 1) * rowLength),
  );
  const names = range(poolSize).map((value) =>
    value < seen.length ? `the value ${quoted(seen[value])}` : 'a value that never came',
  );
  const tallied = tally(rows.flat());
  const counts = names.map((_, value) => tallied.get(value) ?? 0);

  const terms = { budget: budget / CHECK_COUNT, samples, samplesNeeded: samplesFor(LEAST_ROWS, rows.length, samples) };
  // Every shuffle holds every value, and a sorted row has lost its order.
  const isPart = rowLength < poolSize;
  const checks = [
    ...(isPart ? [judge(valuesLook(counts, names, rows.length, draws), { ...terms, name: 'Values drawn' })] : []),
    ...(isPart ? [judge(carryOverLook(rows, draws), { ...terms, name: 'Neighbouring rows' })] : []),
    ...(isSorted ? [] : [judge(orderLook(rows, names, draws), { ...terms, name: 'Order of drawing' })]),
  ];
  return { checks, sections: { draws: { ...draws, rowCount: rows.length, counts } }, samplesRead: samples };
}
