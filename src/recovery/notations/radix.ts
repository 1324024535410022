// JavaScript's `Math.random().toString(36).slice(2)`: the digits of a fraction in another base, perhaps cut short, and
// perhaps several side by side.
import { mean, range } from '../../math/numbers.ts';
import type { Interval } from '../../sources/classic/methods.ts';
import { commonLength, type Frame } from './frames.ts';
import { alphabetBits, type FractionNotation, MOST_DRAWS } from './notation.ts';

/** Digits that hold more bits than this may be missing or rounded, so they are not relied on. */
const TRUSTED_BITS = 42;
const MOST_PARTS = 8;
const ANYWHERE: Interval = { low: 0, high: 1 };

interface Layout {
  parts: number;
  /** The most digits kept of each part, and of the whole. */
  partLength?: number;
  length?: number;
}

function inRadix({ bodies, wrap }: Frame, radix: number, { parts, partLength, length }: Layout): FractionNotation {
  const isUpper = bodies.some((body) => /[A-Z]/.test(body));
  const trustedDigits = Math.floor(TRUSTED_BITS / Math.log2(radix));
  const shortest = bodies.reduce((least, body) => Math.min(least, body.length), Number.POSITIVE_INFINITY);
  const symbols = new Set(bodies.slice(0, 64).join('')).size;
  const kept = partLength === undefined ? '' : `.slice(2, ${2 + partLength})`;
  return {
    label: `${parts === 1 ? '' : `made of ${parts} parts, each `}the digits of x.toString(${radix})${kept}, where x is the draw`,
    drawsPerValue: parts,
    drawCount: Math.min(MOST_DRAWS, parts * bodies.length),
    seen(draw: number): Interval {
      const [body, part] = [bodies[Math.floor(draw / parts)], draw % parts];
      // Parts of uneven length do not show where the later ones start.
      if (part > 0 && body.length !== parts * Number(partLength)) return ANYWHERE;
      const start = part * (partLength ?? 0);
      const digits = body.slice(start, start + Math.min(trustedDigits, partLength ?? trustedDigits));
      const [value, unit] = [Number.parseInt(digits, radix), radix ** digits.length];
      const slack = Number.isInteger(Math.log2(radix)) ? 0 : 2 ** -52;
      return { low: value / unit - slack, high: (value + 1) / unit + slack };
    },
    writer: (draw) => () => {
      const body = range(parts)
        .map(() => draw().toString(radix).slice(2).slice(0, partLength))
        .join('')
        .slice(0, length);
      return wrap(isUpper ? body.toUpperCase() : body);
    },
    valueBits: Math.min(shortest, parts * trustedDigits) * Math.log2(symbols),
    spentBits: alphabetBits(symbols),
  };
}

export function radixNotations(frame: Frame): FractionNotation[] {
  const { bodies, overwritten } = frame;
  const isWrittenIn = (digit: RegExp): boolean => bodies.every((body) => digit.test(body));
  if (overwritten || isWrittenIn(/^\d+$/) || !(isWrittenIn(/^[\da-z]+$/) || isWrittenIn(/^[\dA-Z]+$/))) return [];
  const radix = isWrittenIn(/^[\da-f]+$/i) ? 16 : isWrittenIn(/^[\da-v]+$/i) ? 32 : 36;
  const fullLength = 53 / Math.log2(radix) + 0.5;
  const longest = bodies.reduce((most, body) => Math.max(most, body.length), 0);
  const length = commonLength(bodies);
  const wholeParts = Math.max(1, Math.round(mean(bodies.map((body) => body.length)) / fullLength));
  const layouts: Layout[] = [
    length === undefined ? { parts: wholeParts } : { parts: Math.ceil(length / (fullLength - 1)), length },
    ...range(MOST_PARTS)
      .map((index) => ({ parts: index + 1, partLength: longest / (index + 1) }))
      .filter(({ partLength }) => Number.isInteger(partLength) && partLength >= 3 && partLength < fullLength + 2),
  ];
  // One part that is cut short is the same, whichever way it is described.
  const isRepeat = ({ parts, length: total }: Layout): boolean => parts === 1 && total !== undefined;
  return layouts
    .filter((layout) => layout.parts <= MOST_PARTS && !isRepeat(layout))
    .map((layout) => inRadix(frame, radix, layout));
}
