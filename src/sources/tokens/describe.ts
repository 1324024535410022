import { printable } from '../../core/printable.ts';
import type { Place, TokenLayout } from './layout.ts';

export interface Field extends Place {
  /** Places, counted from 1. */
  first: number;
  last: number;
}

/** Joins neighbouring places of one role. The `alphabet` of a fixed field is its text, with ? where that has several forms. */
export function fieldsOf({ places }: TokenLayout): Field[] {
  const fields: Field[] = [];
  for (const [index, { role, alphabet }] of places.entries()) {
    const text = role !== 'fixed' ? alphabet : alphabet.length === 1 ? alphabet : '?';
    const before = fields.at(-1);
    if (before?.role !== role || (role === 'random' && before.alphabet !== alphabet))
      fields.push({ role, alphabet: text, first: index + 1, last: index + 1 });
    else Object.assign(before, { last: index + 1, alphabet: role === 'fixed' ? before.alphabet + text : text });
  }
  return fields;
}

/** Such as "0-9A-Za-z". */
export function shortAlphabet(alphabet: string): string {
  const follows = (index: number): boolean =>
    /[a-z\d]{2}/i.test(alphabet.slice(index - 1, index + 1)) &&
    alphabet.charCodeAt(index) === alphabet.charCodeAt(index - 1) + 1;
  const isInner = (index: number): boolean => index > 0 && follows(index) && follows(index + 1);
  return printable(
    alphabet
      .split('')
      .map((character, index) => (!isInner(index) ? character : isInner(index - 1) ? '' : '-'))
      .join(''),
  );
}

export function placesOf({ first, last }: Pick<Field, 'first' | 'last'>): string {
  return first === last ? `${first}` : `${first}-${last}`;
}

export function describeTokens(layout: TokenLayout): string[] {
  const { name, places, isRagged, alphabet, bits } = layout;
  const fields = fieldsOf(layout);
  const leftOut = (role: Place['role'], what: string): string[] => {
    const found = fields.filter((field) => field.role === role);
    return found.length === 0 ? [] : [`${what} at ${found.map(placesOf).join(', ')}`];
  };
  const excused = [
    ...leftOut('fixed', 'fixed text'),
    ...leftOut('clock', 'a clock or counter'),
    ...leftOut('leading', "a number's leading digits"),
  ];
  const subject = `Each line is a token${name ? ` (${name})` : ''} of ${isRagged ? 'at least ' : ''}${places.length} characters`;
  if (bits === 0) return [`${subject}, with no random part: it has ${excused.join(', and ')}.`];
  return [
    `${subject}, which can hold ${Number(bits.toFixed(1))} random bits. Read its characters from ${shortAlphabet(alphabet)} as samples.`,
    ...(excused.length > 0 ? [`Left out ${excused.join('; ')}.`] : []),
    ...(isRagged ? [`Left out the characters that a token has beyond ${places.length}.`] : []),
  ];
}
