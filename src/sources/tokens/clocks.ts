// Finds the times and counters in tokens that are listed in the order of their making, or in its reverse.
import { range } from '../../math/numbers.ts';
import { binomialUpperTail } from '../../math/statistics.ts';
import { LEAST_CHANCE } from '../samples.ts';
import { tally } from '../tallies.ts';

/** Of a clock's changes. The others are wraps, or come from a machine whose clock lags. */
const LEAST_SHARE_OF_RISES = 0.85;
/** With fewer pairs of tokens from one tick, the next digit may be a finer part of the clock and not show it. */
const LEAST_TIES = 20;

/** Each place's characters, token by token, as their codes. */
export type Ranks = number[][];

interface Moves {
  rises: number;
  falls: number;
  /** The pairs, by their second token, in which the place stays the same. */
  ties: number[];
}

function movesOf(column: number[], pairs: number[]): Moves {
  const ties = pairs.filter((token) => column[token] === column[token - 1]);
  const rises = pairs.filter((token) => column[token] > column[token - 1]).length;
  return { rises, falls: pairs.length - ties.length - rises, ties };
}

function goesOneWay({ rises, falls }: Moves): boolean {
  return Math.max(rises, falls) >= LEAST_SHARE_OF_RISES * (rises + falls);
}

/** Whether a random place of this base would seldom stay the same, or go one way, in so many of the pairs. */
function isSteady(moves: Moves, base: number): boolean {
  const steadyCount = moves.ties.length + Math.max(moves.rises, moves.falls);
  const pairCount = moves.ties.length + moves.rises + moves.falls;
  const chances = [
    binomialUpperTail(steadyCount, pairCount, (1 + 1 / base) / 2),
    binomialUpperTail(moves.ties.length, pairCount, 1 / base),
  ];
  return Math.min(...chances) < LEAST_CHANCE;
}

/** How often the commonest step from one token to the next comes, if that is far more often than chance. */
function usualStepCount(column: number[], base: number): number | undefined {
  const digits = [...new Set(column)].sort((a, b) => a - b);
  const values = column.map((rank) => digits.indexOf(rank));
  const size = Math.min(base, digits.length);
  const count = Math.max(
    ...tally(values.slice(1).map((value, above) => (value - values[above] + size) % size)).values(),
  );
  return size * binomialUpperTail(count, values.length - 1, 1 / size) < LEAST_CHANCE ? count : undefined;
}

/**
 * Gives the places of the clock that starts at `start`, or none. A clock starts with a digit that goes one way.
 * Each further digit belongs to it if it goes on counting where the digits before it tie, or moves in favoured steps.
 * `isKnown` places belong to it whatever they do, and `endsField` places are separators.
 */
export function clockFrom(
  start: number,
  ranks: Ranks,
  base: number,
  isKnown: (place: number) => boolean,
  endsField: (place: number) => boolean,
): number[] {
  const tokenCount = ranks[start].length;
  let ties = range(tokenCount).slice(1);
  const first = movesOf(ranks[start], ties);
  if (!isKnown(start) && !(goesOneWay(first) && isSteady(first, base))) return [];

  const places: number[] = [];
  let isExact = false;
  for (let place = start; place < ranks.length; place++) {
    const moves = movesOf(ranks[place], ties);
    if (!isKnown(place) && new Set(ranks[place]).size === 1) continue;
    const stepCount = usualStepCount(ranks[place], base);
    if (place > start && !isKnown(place) && !isSteady(moves, base) && stepCount === undefined) {
      const mayBeFiner =
        ties.length < LEAST_TIES && !isExact && !isKnown(places[places.length - 1]) && !endsField(place - 1);
      return mayBeFiner ? [...places, place] : places;
    }
    places.push(place);
    ties = moves.ties;
    isExact = stepCount === tokenCount - 1;
  }
  return places;
}
