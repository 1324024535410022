import { characterNotations } from './characters.ts';
import { decimalNotations } from './decimals.ts';
import { framesOf } from './frames.ts';
import { integerNotations } from './integers.ts';
import { type AnyNotation, MOST_DRAWS } from './notation.ts';
import { radixNotations } from './radix.ts';
import type { Range } from './ranges.ts';

/** Notations are guessed from this much of a list. The rest only confirms. */
const MOST_CHARACTERS: number = 2 ** 19;

/** Every notation that could have written the values, the likeliest first. */
export function notationsOf(values: string[], stated?: Range): AnyNotation[] {
  let characters = 0;
  const head = values.slice(0, MOST_DRAWS).filter((value) => {
    characters += value.length;
    return characters <= MOST_CHARACTERS;
  });
  if (head.length < 2) return [];
  const frames = framesOf(head);
  const [plainest] = frames;
  const decimals = plainest ? decimalNotations(plainest) : [];
  if (decimals.length > 0) return decimals;
  return [
    ...frames.flatMap((frame) => integerNotations(frame, stated)),
    ...frames.flatMap(radixNotations),
    ...frames.flatMap(characterNotations),
  ];
}
