// What each place of a token holds, such as the places of a UUID or an API key.

/**
 * A `clock` is a time or a counter. `leading` are the first digits of a number whose range is no power of its base,
 * which makes them uneven. Only `random` places are judged.
 */
export type Role = 'fixed' | 'clock' | 'leading' | 'random';

export interface Place {
  role: Role;
  /** The characters that it should hold equally often if it is random, and otherwise those that it was seen to hold. */
  alphabet: string;
}

export interface TokenLayout {
  /** Of a standard kind, such as "UUID version 4". */
  name?: string;
  /** As many as the shortest token has characters. */
  places: Place[];
  /** Whether tokens differ in length. A longer one's extra characters then stand before the place `gapAt`. */
  isRagged: boolean;
  gapAt: number;
  /** The places that give samples: the random ones that have `alphabet`, or, if none is random, all. */
  sampled: number[];
  alphabet: string;
  /** What a token is worth if its random part is perfect. */
  bits: number;
}

/** Where a place is in a token of this length. */
export function indexOfPlace(
  { places, gapAt }: Pick<TokenLayout, 'places' | 'gapAt'>,
  place: number,
  length: number,
): number {
  return place < gapAt ? place : place + length - places.length;
}
