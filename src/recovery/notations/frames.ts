// Parts each value into the text that is always there and the pieces that were drawn.
import { range } from '../../math/numbers.ts';
import { MOST_DRAWS } from './notation.ts';

export interface Frame {
  /** What varies in each value. */
  bodies: string[];
  wrap(body: string): string;
  /** For hex bodies: hex digits that mark the bits which `wrap` overwrites. */
  overwritten?: string;
}

function sharedLength(values: string[], characterAt: (value: string, index: number) => string | undefined): number {
  let length = 0;
  const isShared = (value: string): boolean => characterAt(value, length) === characterAt(values[0], length);
  while (length < values[0].length && values.every(isShared)) length++;
  return length;
}

function betweenAffixes(values: string[], prefix: string, suffix: string): Frame {
  const bodies = values.map((value) => value.slice(prefix.length, value.length - suffix.length));
  return { bodies, wrap: (body) => prefix + body + suffix };
}

export function commonLength(texts: string[]): number | undefined {
  return texts.every((text) => text.length === texts[0].length) ? texts[0].length : undefined;
}

/** Leaves out every column that never changes, such as the dashes of a UUID. */
function template(values: string[]): Frame[] {
  const columns = range(commonLength(values) ?? 0).filter((at) => values.some((value) => value[at] !== values[0][at]));
  if (columns.length === 0) return [];
  const wrap = (body: string): string => {
    const characters = values[0].split('');
    for (const [index, at] of columns.entries()) characters[at] = body[index];
    return characters.join('');
  };
  const isUnbroken = columns[columns.length - 1] - columns[0] === columns.length - 1;
  return isUnbroken ? [] : [{ bodies: values.map((value) => columns.map((at) => value[at]).join('')), wrap }];
}

/**
 * The ways in which programs draw the digits of a version 4 UUID. `x` is a digit and `-` one that is overwritten. The
 * variant digit keeps the low two bits of its draw (`y`), or the top two (`z`).
 */
const UUID_PATTERNS: string[] = [
  'xxxxxxxxxxxxxxxyxxxxxxxxxxxxxxx',
  'xxxxxxxxxxxx-xxxyxxxxxxxxxxxxxxx',
  'xxxxxxxxxxxxxxxzxxxxxxxxxxxxxxx',
  'xxxxxxxx-xxxx--xxx-yxxx-xxxxxxxxxxxx',
];

/** `frame` holds the 31 digits that vary. */
function uuidFrame(frame: Frame, pattern: string): Frame {
  const kinds = [...pattern];
  const digits = /[A-F]/.test(frame.bodies[0]) ? '89AB' : '89ab';
  const spread = (body: string): string => {
    let used = 0;
    return kinds.map((kind) => (kind === '-' ? '0' : body[used++])).join('');
  };
  function written(digit: string, at: number): string {
    if (kinds[at] === 'x' || kinds[at] === '-') return kinds[at] === 'x' ? digit : '';
    return digits[kinds[at] === 'y' ? Number.parseInt(digit, 16) & 3 : Number.parseInt(digit, 16) >> 2];
  }
  return {
    bodies: frame.bodies.map(spread),
    wrap: (body) => frame.wrap([...body].map(written).join('')),
    overwritten: pattern.replace(/./g, (kind) => ({ x: '0', y: 'c' })[kind] ?? 'f'),
  };
}

/** The plainest first. */
export function framesOf(values: string[]): Frame[] {
  const prefix = values[0].slice(
    0,
    sharedLength(values, (value, index) => value[index]),
  );
  const rests = values.map((value) => value.slice(prefix.length));
  const suffix = values[0].slice(values[0].length - sharedLength(rests, (value, index) => value.at(-1 - index)));
  // Leading digits that the values share may still belong to the number.
  const aroundNumber = betweenAffixes(
    values,
    prefix.replace(/[\d.]*$/, ''),
    suffix.replace(/^([\d.]|[eE][-+]?\d)*/, ''),
  );
  const frames = [aroundNumber, betweenAffixes(values, prefix, suffix), ...template(values)].filter(
    ({ bodies }, index, all) =>
      bodies.every(Boolean) && all.findIndex((other) => other.bodies[0] === bodies[0]) === index,
  );
  const uuid = frames.find(({ bodies }) => bodies.every((body) => /^[\da-f]{15}[89ab][\da-f]{15}$/i.test(body)));
  return uuid ? UUID_PATTERNS.map((pattern) => uuidFrame(uuid, pattern)) : frames;
}

/** A frame's bodies, cut into a piece for each draw. */
export interface Pieces {
  texts: string[];
  perValue: number;
  /** Writes values, given what writes a piece. */
  writer(piece: () => string): () => string;
}

/** Without a `size`, each body is one piece. */
export function cut({ bodies, wrap }: Frame, size?: number): Pieces {
  const perValue = size === undefined ? 1 : bodies[0].length / size;
  const starts = range(perValue).map((index) => index * (size ?? 0));
  const kept = bodies.slice(0, Math.ceil(MOST_DRAWS / perValue));
  return {
    texts:
      perValue === 1 ? kept : kept.flatMap((body) => starts.map((start) => body.slice(start, start + Number(size)))),
    perValue,
    writer: (piece) => () => wrap(starts.map(() => piece()).join('')),
  };
}
