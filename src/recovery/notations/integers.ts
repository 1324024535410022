// Whole numbers in decimal or hex, with or without leading zeros, one or several to a value.
import { extremes } from '../../math/integers.ts';
import { bitLength } from '../../sources/classic/arithmetic.ts';
import { figure } from '../../sources/figures.ts';
import { commonLength, cut, type Frame, type Pieces } from './frames.ts';
import { type AnyNotation, alphabetBits, type FractionNotation, type IntegerNotation } from './notation.ts';
import { guessRanges, type Range } from './ranges.ts';
import { type Scale, unknownScale } from './scale.ts';

const DECIMAL = /^-?\d{1,150}$/;
const HEX = /^[\da-fA-F]+$/;
const MOST_HEX_DIGITS = 128;

type WriteNumber = (value: bigint) => string;

/** Unpadded decimal numbers would rarely have one length for this long. */
const VALUES_TO_SHOW_PADDING = 30;

function numberWriter(texts: string[], radix: number): WriteNumber {
  const padded = texts.find((text) => /^-?0./.test(text));
  const width =
    padded?.length ?? (radix === 16 || texts.length >= VALUES_TO_SHOW_PADDING ? (commonLength(texts) ?? 0) : 0);
  const isUpper = texts.some((text) => /[A-F]/.test(text));
  return (value) => {
    const digits =
      value < 0n ? `-${(-value).toString(radix).padStart(width - 1, '0')}` : value.toString(radix).padStart(width, '0');
    return isUpper ? digits.toUpperCase() : digits;
  };
}

function describeRange({ low, end }: Range): string {
  const bits = bitLength(end) - 1;
  return low === 0n && bits >= 8 && end === 1n << BigInt(bits)
    ? `${bits}-bit numbers`
    : `whole numbers from ${low} to ${end - 1n}`;
}

function eachValue(pieces: Pieces, what: string): string {
  return pieces.perValue === 1 ? what : `made of ${figure(pieces.perValue)} ${what}`;
}

/** `floor(scale * x) + offset`, or with a half in the offset, `round`. */
function flooredFractions(
  pieces: Pieces,
  numbers: bigint[],
  write: WriteNumber,
  valueBits: number,
): FractionNotation[] {
  const exactly = ({ scale, offset }: Scale): FractionNotation => {
    const [low, rounding] = [Math.floor(offset), Number.isInteger(offset) ? 'floor' : 'round'] as const;
    return {
      label: `${rounding}(${scale} x) + ${low}, where x is the draw`,
      drawsPerValue: 1,
      drawCount: numbers.length,
      seen: (draw) => ({
        low: (Number(numbers[draw]) - offset) / scale,
        high: (Number(numbers[draw]) + 1 - offset) / scale,
      }),
      writer: (draw) => pieces.writer(() => write(BigInt(Math[rounding](draw() * scale) + low))),
      valueBits,
      spentBits: 0,
    };
  };
  const roundings = ({ scale, offset }: Scale): Scale[] =>
    [0, 1, -1].flatMap((nudge) =>
      [0, 0.5, -0.5, 1, -1].map((lift) => ({ scale: Math.round(scale) + nudge, offset: Math.round(offset) + lift })),
    );
  const values = pieces.texts.map((text) => pieces.writer(() => text)());
  return unknownScale({
    centres: numbers.map((number) => Number(number) + 0.5),
    radius: 0.5,
    exactly,
    roundings,
    values,
  });
}

/** `stated` is the range that the user gave, which is then the only one tried. */
function numberNotations(pieces: Pieces, radix: 10 | 16, stated?: Range): AnyNotation[] {
  const numbers = pieces.texts.map((text) => BigInt(radix === 16 ? `0x${text}` : text));
  const { least, most } = extremes(numbers);
  if (least === most) return [];
  const drawBits = Math.log2(Number(most - least + 1n));
  const write = numberWriter(pieces.texts, radix);
  const inRange = (range: Range): IntegerNotation => ({
    label: eachValue(pieces, describeRange(range)) + (radix === 16 ? ', in hex' : ''),
    range: range.end - range.low,
    drawsPerValue: pieces.perValue,
    drawCount: numbers.length,
    seen: (draw) => numbers[draw] - range.low,
    writer: (draw) => pieces.writer(() => write(draw() + range.low)),
    valueBits: pieces.perValue * drawBits,
    // The least and the greatest value chose the range.
    spentBits: 2 * drawBits,
  });
  if (stated) return stated.low <= least && most < stated.end ? [inRange(stated)] : [];

  const { likely, longShots } = guessRanges(least, most, numbers.length);
  if (pieces.perValue > 1) return likely.slice(0, 2).map(inRange);
  const signedBits = [8, 16, 32, 64].find(
    (bits) => least < 0n && [least, most].every((end) => BigInt.asIntN(bits, end) === end),
  );
  const signed = (bits: number): IntegerNotation => ({
    ...inRange({ low: 0n, end: 1n << BigInt(bits) }),
    label: `signed ${bits}-bit numbers`,
    seen: (draw) => BigInt.asUintN(bits, numbers[draw]),
    writer: (draw) => pieces.writer(() => write(BigInt.asIntN(bits, draw()))),
  });
  const isScaleOpen = likely.length > 1 && most < 2n ** 48n && least > -(2n ** 48n);
  return [
    ...(signedBits && drawBits > signedBits - 4 ? [signed(signedBits)] : []),
    ...likely.map(inRange),
    ...(isScaleOpen ? flooredFractions(pieces, numbers, write, drawBits) : []),
    ...longShots.map((range) => ({ ...inRange(range), isLongShot: true })),
  ];
}

const swapBytes = (hex: string): string => (hex.match(/../g) ?? []).reverse().join('');

/** Hex digits that are drawn `size` at a time. */
function hexGroups(frame: Frame, size: number, order: 'as written' | 'low byte first'): IntegerNotation {
  const pieces = cut(frame, size);
  const arrange = order === 'as written' ? (hex: string): string => hex : swapBytes;
  const parse = (hex: string): bigint => BigInt(`0x${arrange(hex)}`);
  const isUpper = frame.bodies.some((body) => /[A-F]/.test(body));
  const write = (value: bigint): string => arrange(value.toString(16).padStart(size, '0'));
  const overwritten = frame.overwritten ?? '';
  const hidden = overwritten && cut({ ...frame, bodies: [overwritten] }, size).texts.map(parse);
  const hiddenBits = (draw: number): bigint => (hidden ? hidden[draw % hidden.length] : 0n);
  const symbols = new Set(frame.bodies.slice(0, 64).join('')).size;
  const drawnDigits = frame.bodies[0].length - overwritten.replaceAll('0', '').length;
  const grouping = size === 1 ? 'one at a time' : `${size} at a time${order === 'as written' ? '' : `, ${order}`}`;
  return {
    label: `${overwritten ? 'UUIDs, whose hex digits are' : 'hex digits,'} drawn ${grouping}`,
    range: 16n ** BigInt(size),
    drawsPerValue: pieces.perValue,
    drawCount: pieces.texts.length,
    seen: (draw) => parse(pieces.texts[draw]) & ~hiddenBits(draw),
    hiddenBits: hidden ? hiddenBits : undefined,
    writer: (draw) => pieces.writer(() => (isUpper ? write(draw()).toUpperCase() : write(draw()))),
    valueBits: drawnDigits * Math.log2(Math.min(16, symbols)),
    spentBits: alphabetBits(symbols),
  };
}

export function integerNotations(frame: Frame, stated?: Range): AnyNotation[] {
  const { bodies, overwritten } = frame;
  const length = commonLength(bodies) ?? 0;
  const sizesOf = (sizes: number[]): number[] => sizes.filter((size) => size < length && length % size === 0);
  if (bodies.every((body) => DECIMAL.test(body))) {
    // A short code is one draw, or one a digit.
    const groups = length < 6 || bodies.some((body) => body[0] === '-') ? [] : sizesOf([3, 4, 5, 6]);
    return [undefined, ...groups].flatMap((size) => numberNotations(cut(frame, size), 10, stated));
  }
  if (!bodies.every((body) => HEX.test(body))) return [];
  const isOneNumber = !overwritten && bodies.every((body) => body.length <= MOST_HEX_DIGITS);
  return [
    ...(isOneNumber ? numberNotations(cut(frame), 16, stated) : []),
    ...[...sizesOf([1, 8, 16, 4, 2]), ...(overwritten && length === 32 ? [32] : [])].map((size) =>
      hexGroups(frame, size, 'as written'),
    ),
    ...[8, 16]
      .filter((size) => length > 0 && length % size === 0)
      .map((size) => hexGroups(frame, size, 'low byte first')),
  ];
}
