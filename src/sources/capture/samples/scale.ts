import { counted } from '../../figures.ts';
import { allocateSymbols, type Symbols } from '../../samples.ts';
import { type Alphabet, type Batch, badCapture, type Values } from '../reading.ts';
import type { PlacedValue } from './survey.ts';

/** How values become symbols. */
export interface Scale {
  alphabet: Alphabet;
  /** Whether a value that came after the survey has a symbol. If the least and the greatest do, all between do. */
  holds(value: number): boolean;
  takesFractions?: boolean;
  toSymbols(batch: Batch): Symbols;
}

export const QUANTIZE_ADVICE = 'Give --quantize BITS to divide the range of the values into 2^BITS equal steps';

/** A scale that works out each symbol from its value alone. */
export function scaleOf(alphabet: Alphabet, symbolOf: (value: number) => number, holds: Scale['holds']): Scale {
  function toSymbols({ values }: Batch): Symbols {
    const symbols = allocateSymbols(alphabet.bitsPerSample, values.length);
    for (let index = 0; index < values.length; index++) symbols[index] = symbolOf(values[index]);
    return symbols;
  }
  return { alphabet, holds, toSymbols };
}

function isUnsigned(values: Values): values is Symbols {
  return values instanceof Uint8Array || values instanceof Uint16Array || values instanceof Uint32Array;
}

export function integerScale(alphabet: Alphabet, shift: number): Scale {
  const { bitsPerSample, alphabetSize, lowestValue } = alphabet;
  const symbolOf = (value: number): number => Math.floor(value / 2 ** shift) - lowestValue;
  const scale = scaleOf(alphabet, symbolOf, (value) => symbolOf(value) >= 0 && symbolOf(value) < alphabetSize);
  if (shift > 0) return scale;
  const symbolBytes = allocateSymbols(bitsPerSample, 0).BYTES_PER_ELEMENT;
  function toSymbols({ values }: Batch): Symbols {
    if (lowestValue === 0 && values.BYTES_PER_ELEMENT === symbolBytes && isUnsigned(values)) return values;
    const symbols = allocateSymbols(bitsPerSample, values.length);
    for (let index = 0; index < values.length; index++) symbols[index] = values[index] - lowestValue;
    return symbols;
  }
  return { ...scale, toSymbols };
}

export function outOfRange(
  { value, place }: PlacedValue,
  alphabet: Alphabet,
  shift: number,
  advice: string = '',
): Error {
  const { lowestValue, alphabetSize, bitsPerSample, inferred } = alphabet;
  const origin = inferred ? 'the range of all earlier samples' : `the range of ${counted(bitsPerSample, 'bit')}`;
  return badCapture(
    `${place}: ${value}${shift > 0 ? `, shifted by ${shift},` : ''} is outside ${lowestValue} to ` +
      `${lowestValue + alphabetSize - 1}, ${origin}. If it is a true sample, give a larger --bits${advice}`,
  );
}
