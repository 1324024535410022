// Fractions written in decimal, as they were drawn or scaled to another range.
import { range } from '../../math/numbers.ts';
import type { Language } from '../../sources/classic/methods.ts';
import { type DecimalFormat, decimalFormats, EXPONENT_STYLES, type ExponentStyle } from './decimal-formats.ts';
import { cut, type Frame } from './frames.ts';
import type { FractionNotation } from './notation.ts';
import { slackShare } from './ranges.ts';
import { type Scale, unknownScale } from './scale.ts';

const DECIMAL = /^-?\d{1,15}(\.\d{1,60})?([eE][-+]?\d{1,2})?$/;
/** How many values a format is checked against. */
const SAMPLE = 256;
/** Java before version 19 sometimes prints a digit too many, so a few values may differ from any format's. */
const LEAST_REPRODUCED = 0.89;

/** Round ranges that hold the numbers, the likeliest first. */
function guessScales(least: number, most: number, count: number): Scale[] {
  const decade = 10 ** Math.floor(Math.log10(most - least));
  const scales = [10, 5, 1, 0.5, 0.1].map((share) => {
    const tidy = (units: number): number => Number((units * share * decade).toPrecision(12));
    const offset = tidy(Math.floor(least / (share * decade)));
    return { scale: tidy(Math.ceil(most / (share * decade))) - offset, offset };
  });
  return scales.filter(
    ({ scale, offset }, index) =>
      scale <= (most - least) * (1 + slackShare(count)) &&
      scales.findIndex((other) => other.scale === scale && other.offset === offset) === index,
  );
}

/** A fitted scale to ever more digits. Python's `uniform` takes the two ends, so those are what is rounded. */
function roundings({ scale, offset }: Scale): Scale[] {
  return range(16).flatMap((extra) => {
    const places = Math.max(0, extra - Math.floor(Math.log10(Math.abs(scale) || 1)));
    const [low, high, width] = [offset, offset + scale, scale].map((number) =>
      Number(number.toFixed(Math.min(places, 100))),
    );
    return [high - low, width].map((rounded) => ({ scale: rounded, offset: low + 0 }));
  });
}

/** The bits after the point that any of the numbers uses. A perfect source may draw fewer than a double holds. */
function gridBits(numbers: number[]): number {
  return range(52).find((bits) => numbers.every((number) => Number.isInteger(number * 2 ** bits))) ?? 52;
}

export function decimalNotations(frame: Frame): FractionNotation[] {
  const pieces = cut(frame);
  const { texts } = pieces;
  if (!texts.every((text) => DECIMAL.test(text)) || !texts.some((text) => text.includes('.'))) return [];
  const sample = [...texts.slice(0, SAMPLE), ...texts.filter((text) => /^0\.000|e/i.test(text)).slice(0, SAMPLE)];
  const reproduced = (format: DecimalFormat, style: ExponentStyle): number =>
    sample.filter((text) => format.write(format.read(text).centre, style) === text).length / sample.length;

  function notationsIn(format: DecimalFormat): FractionNotation[] {
    const shares = new Map(Object.values(EXPONENT_STYLES).map((style) => [style, reproduced(format, style)]));
    const best = Math.max(...shares.values());
    if (best < (format.read(texts[0]).radius === 0 ? LEAST_REPRODUCED : 1)) return [];
    const styles = [...shares.keys()].filter((style) => shares.get(style) === best);
    // The list may hold no number small enough to show how exponents are written.
    const styleFor = (language?: Language): ExponentStyle =>
      language && styles.includes(EXPONENT_STYLES[language]) ? EXPONENT_STYLES[language] : styles[0];

    const readings = texts.map(format.read);
    const centres = readings.map(({ centre }) => centre);
    const radius = readings.reduce((widest, reading) => Math.max(widest, reading.radius), 0);
    const [least, most] = [Math.min, Math.max].map((pick) => centres.reduce((a, b) => pick(a, b)));
    if (least === most) return [];
    const exactly = ({ scale, offset }: Scale): FractionNotation => {
      const isPlain = scale === 1 && offset === 0;
      const rounding = isPlain ? 0 : (Math.abs(offset) + Math.abs(scale)) * 2 ** -51;
      const spanned = isPlain ? 1 : most - least;
      const valueBits = Math.min(Math.log2(spanned / (2 * radius + rounding)), isPlain ? gridBits(centres) : 24);
      return {
        label: `${isPlain ? 'fractions' : `${scale} x + ${offset}, where x is the draw`}, written ${format.label}`,
        drawsPerValue: 1,
        drawCount: texts.length,
        seen(draw: number): { low: number; high: number } {
          const { centre, radius: own } = readings[draw];
          // Reading the text rounds it to a double, which must not move the ends inwards.
          const reach = own === 0 ? rounding : own + rounding + Math.abs(centre) * 2 ** -52;
          return { low: (centre - reach - offset) / scale, high: (centre + reach - offset) / scale };
        },
        writer: (draw, language) => pieces.writer(() => format.write(offset + scale * draw(), styleFor(language))),
        agree: (written, made) => written === made || Number(written) === Number(made),
        valueBits,
        spentBits: isPlain ? 0 : 2 * valueBits,
      };
    };
    const isFraction = least >= 0 && most <= 1 && (most - least + 2 * radius) * (1 + slackShare(texts.length)) >= 1;
    if (isFraction) return [exactly({ scale: 1, offset: 0 })];
    const values = texts.map(frame.wrap);
    return [
      ...guessScales(least, most, texts.length).map(exactly),
      ...unknownScale({ centres, radius, exactly, roundings, values }),
    ];
  }

  return decimalFormats(texts).flatMap(notationsIn);
}
