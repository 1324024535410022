// Which column of a table holds the samples, when the others hold times, indexes and text.
import { median } from '../../../../math/numbers.ts';
import { LEAST_CHANCE } from '../../../samples.ts';
import { mostCommon, shareOf, tally } from '../../../tallies.ts';
import { listOf, type TitledColumn } from '../../columns.ts';
import { quoted } from '../../quoted.ts';
import { badCapture } from '../../reading.ts';
import { MAJORITY } from '../lines.ts';
import { areDates, type Kind, NUMBER } from './kind.ts';

/** This many random steps all go one way once in 2 million tables. */
const LEAST_STEPS_FOR_ORDER = 9;
/** A shorter run of letters is more likely a name or a unit than a token. */
const LEAST_TOKEN_LENGTH = 12;
/** Rounding and jitter keep a sampling clock's steps within this factor of their median. */
const MOST_JITTER = 1.5;
const ORDINAL_TITLE: RegExp =
  /^(t|time\w*|date\w*|idx|index|seq\w*|no|nr|row|millis|micros|second|seconds)(?![a-z\d])|^#$/i;

export interface Column extends TitledColumn {
  /** What stands before the value in each cell, as in "x=12". */
  label: string;
  /** Undefined for dates and other text. */
  kind: Kind | undefined;
  cells: string[];
}

export function holdsNumbers({ kind }: Column): boolean {
  return kind === 'number' || kind === 'digits';
}

/** From each number of a column to the next. */
function stepsOf(column: Column): number[] {
  const { cells } = column;
  if (!holdsNumbers(column)) return [];
  const isHex = cells.every((cell) => /^(0x)?[\da-f]{1,16}$/i.test(cell)) && cells.some((cell) => /[a-fx]/i.test(cell));
  const values = cells
    .map((cell) =>
      isHex
        ? Number.parseInt(cell, 16)
        : Number(
            cell
              .replace(',', '.')
              .replace('−', '-')
              .replace(/[[\]}]/g, ''),
          ),
    )
    .filter(Number.isFinite);
  return values.slice(1).map((value, index) => value - values[index]);
}

/** Whether a column counts or tells the time: it moves one way only, or by one step until it wraps. */
export function isOrdered(column: Column): boolean {
  const steps = stepsOf(column);
  if (steps.length < LEAST_STEPS_FOR_ORDER) return steps.length > 1 && steps.every((step) => step === 1);
  const moves = steps.filter((step) => step !== 0);
  const stride = mostCommon(moves);
  const isOneWay = moves.every((step) => step > 0) || moves.every((step) => step < 0);
  return moves.length > 2 && (isOneWay || shareOf(steps, (step) => step === stride) >= MAJORITY);
}

/** A "time" that falls about as often as it rises is a duration, such as the samples of a jitter source. */
function hasOrdinalTitle(column: Column): boolean {
  const moves = stepsOf(column).filter((step) => step !== 0);
  const wanders =
    moves.length >= LEAST_STEPS_FOR_ORDER && Math.abs(shareOf(moves, (step) => step > 0) - 0.5) < MAJORITY - 0.5;
  return !wanders && column.titles.some((title) => ORDINAL_TITLE.test(title));
}

function isOrdinal(column: Column): boolean {
  return hasOrdinalTitle(column) || isOrdered(column);
}

export function sampleColumn(columns: Column[]): Column {
  const isConstantWord = ({ cells, kind }: Column): boolean =>
    kind !== 'number' && cells.every((cell) => cell === cells[0] && !/\d/.test(cell));
  const isText = (column: Column): boolean =>
    !holdsNumbers(column) && !(column.kind === 'token' && column.cells[0].length >= LEAST_TOKEN_LENGTH);
  let candidates = columns.filter(({ kind, cells }) => kind !== undefined && /^[^(]/.test(cells[0]));
  // Each doubt is raised only while it leaves something: a counter or a constant may be what is under test.
  for (const isUnlikely of [isConstantWord, hasOrdinalTitle, isOrdered, isText]) {
    const likely = candidates.filter((column) => !isUnlikely(column));
    if (likely.length > 0) candidates = likely;
  }
  if (candidates.length === 1) {
    const [only] = candidates;
    // The times must not stand in for samples that are written in some unknown way.
    const unread = columns.find(
      (column) => column !== only && !holdsNumbers(column) && new Set(column.cells).size > 1 && !areDates(column.cells),
    );
    if (unread === undefined || !isOrdinal(only)) return only;
    const odd = unread.cells.find((cell) => !NUMBER.test(cell)) ?? '';
    throw badCapture(
      `column ${listOf([only])} only counts or tells the time, and column ${listOf([unread])} holds ${quoted(odd)}, which is not a number. Choose with --column`,
    );
  }
  const mayBeList = candidates.length === columns.length && columns.every(({ titles }) => titles.length === 0);
  throw badCapture(
    `the columns ${listOf(candidates.length > 0 ? candidates : columns)} could each hold the samples. Choose one or several with --column` +
      (mayBeList
        ? ', or give --format decimal to read every number, row by row (with --quantize, a lone comma is a decimal mark)'
        : ''),
  );
}

/** A logic analyser saves a row only when a level changes, so its rows alternate however random the signal is. */
export function refuseChangesOnly(columns: Column[]): void {
  const times = columns.find((column) => holdsNumbers(column) && isOrdered(column));
  const levels = columns.filter((column) => holdsNumbers(column) && !isOrdinal(column));
  if (times === undefined || levels.length === 0) return;
  const steps = stepsOf(times);
  const usualStep = median(steps);
  if (shareOf(steps, (step) => step / usualStep < MOST_JITTER && usualStep / step < MOST_JITTER) >= MAJORITY) return;

  // The last row may only mark the end of the recording.
  const states = levels[0].cells.slice(0, -1).map((_, row) => levels.map(({ cells }) => cells[row]).join());
  const repeatChance = [...tally(states).values()].reduce((sum, count) => sum + (count / states.length) ** 2, 0);
  if (states.some((state, row) => state === states[row - 1]) || (1 - repeatChance) ** states.length > LEAST_CHANCE)
    return;
  throw badCapture(
    `the times of column ${listOf([times])} are uneven and no row repeats the one above it, so only the changes were saved. ` +
      "Export one row for each sample, or for each edge of the source's clock",
  );
}
