// The ways in which languages print a number that is not whole.
import type { Language } from '../../sources/classic/methods.ts';

export interface DecimalFormat {
  /** Completes "written ...". */
  label: string;
  write(value: number, style: ExponentStyle): string;
  /** The middle of the numbers that are written as this text, and how far from it they reach. */
  read(text: string): { centre: number; radius: number };
}

export interface ExponentStyle {
  /** The least power of ten that is written without an exponent. */
  leastPlain: number;
  letter: string;
  exponentDigits: number;
  /** Follows digits that would otherwise have no point. */
  point: string;
}

const PRINTF: ExponentStyle = { leastPlain: -4, letter: 'e', exponentDigits: 2, point: '' };

export const EXPONENT_STYLES: Record<Language, ExponentStyle> = {
  JavaScript: { leastPlain: -6, letter: 'e', exponentDigits: 1, point: '' },
  Python: { ...PRINTF, point: '.0' },
  C: PRINTF,
  'C++': PRINTF,
  Java: { leastPlain: -3, letter: 'E', exponentDigits: 1, point: '.0' },
  PHP: { leastPlain: -4, letter: 'E', exponentDigits: 1, point: '.0' },
};

function withExponent(mantissa: string, exponent: number, { letter, exponentDigits }: ExponentStyle): string {
  return `${mantissa}${letter}${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(exponentDigits, '0')}`;
}

/** With no trailing zeros. Without `digits`, as many as tell the number from every other double. */
function general(value: number, style: ExponentStyle, digits?: number): string {
  const [mantissa, power] = Math.abs(value)
    .toExponential(digits && digits - 1)
    .split('e');
  const figures = mantissa.replace('.', '').replace(/(?<=.)0+$/, '');
  const exponent = Number(power);
  const pointed = (text: string, whole: number, point: string): string =>
    text.length > whole ? `${text.slice(0, whole)}.${text.slice(whole)}` : text.padEnd(whole, '0') + point;
  const sign = value < 0 ? '-' : '';
  if (exponent < style.leastPlain) {
    return sign + withExponent(pointed(figures, 1, style.letter === 'E' ? style.point : ''), exponent, style);
  }
  return sign + pointed('0'.repeat(Math.max(0, -exponent)) + figures, Math.max(1, exponent + 1), style.point);
}

function significantDigits(text: string): number {
  return text.replace(/e.*/i, '').replace(/\D/g, '').replace(/^0+/, '').length;
}

function placesOf(text: string): number {
  const [, fraction = '', exponent = '0'] = /^[^.e]*\.?(\d*)(?:e(.*))?$/i.exec(text) ?? [];
  return fraction.length - Number(exponent);
}

function shortestFloat(value: number): number {
  const float = Math.fround(value);
  let digits = 1;
  while (Math.fround(Number(float.toPrecision(digits))) !== float) digits++;
  return Number(float.toPrecision(digits));
}

/** The formats that could have written these texts, judging by their lengths. */
export function decimalFormats(texts: string[]): DecimalFormat[] {
  const digits = texts.reduce((most, text) => Math.max(most, significantDigits(text)), 1);
  const places = texts.reduce((most, text) => Math.max(most, placesOf(text)), 0);
  const toPlaces: DecimalFormat['read'] = (text) => ({ centre: Number(text), radius: 10 ** -places / 2 });
  const toDigits: DecimalFormat['read'] = (text) => ({
    centre: Number(text),
    radius: 10 ** (Number(Number(text).toExponential().split('e')[1]) + 1 - digits) / 2,
  });
  const formats: (DecimalFormat | false)[] = [
    digits >= 15 && {
      label: 'in full',
      write: (value, style) => general(value, style),
      read: (text) => ({ centre: Number(text), radius: 0 }),
    },
    places <= 100 && { label: `to ${places} places`, write: (value) => value.toFixed(places), read: toPlaces },
    digits >= 7 &&
      digits <= 9 && {
        label: 'as 32-bit floats',
        write: (value, style) => general(shortestFloat(value), style),
        read: (text) => ({ centre: Math.fround(Number(text)), radius: 0 }),
      },
    digits <= 100 && {
      label: `to ${digits} digits`,
      write: (value, style) => general(value, style, digits),
      read: toDigits,
    },
    places < 15 && {
      label: `rounded to ${places} places`,
      write: (value, style) => general(Number(value.toFixed(places)), style),
      read: toPlaces,
    },
    places < 15 && {
      label: `cut to ${places} places`,
      write: (value, style) => general(Math.floor(value * 10 ** places) / 10 ** places, style),
      read: (text) => ({ centre: Number(text) + 10 ** -places / 2, radius: 10 ** -places / 2 }),
    },
    digits <= 100 && {
      label: `to ${digits} digits with an exponent`,
      write(value: number, style: ExponentStyle): string {
        const [mantissa, power] = value.toExponential(digits - 1).split('e');
        return withExponent(mantissa, Number(power), style);
      },
      read: toDigits,
    },
  ];
  return formats.filter((format) => format !== false);
}
