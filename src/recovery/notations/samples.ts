// A capture's samples, for when it has no written values: each as a draw, or bytes as the words that they make up.
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import type { IntegerNotation, ValueList } from './notation.ts';

export type SampleShape = Pick<SourceDescription, 'alphabetSize' | 'lowestValue'>;

/** Each sample as a decimal number. */
export function sampleValues(samples: Symbols, { lowestValue }: SampleShape): ValueList {
  return { length: samples.length, at: (index) => String(samples[index] + lowestValue) };
}

function words(samples: Symbols, shape: SampleShape, size: number, order: 'low first' | 'high first'): IntegerNotation {
  const radix = BigInt(shape.alphabetSize);
  const sampleBits = Math.log2(shape.alphabetSize);
  const endian = order === 'low first' ? 'little' : 'big';
  return {
    label: size === 1 ? 'the samples' : `the parts of ${endian}-endian ${size * sampleBits}-bit words`,
    range: radix ** BigInt(size),
    drawsPerValue: 1 / size,
    drawCount: Math.floor(samples.length / size),
    seen(draw: number): bigint {
      let word = 0n;
      for (let part = 0; part < size; part++) {
        word = word * radix + BigInt(samples[draw * size + (order === 'low first' ? size - 1 - part : part)]);
      }
      return word;
    },
    writer(draw: () => bigint): () => string {
      const parts: number[] = [];
      return () => {
        if (parts.length === 0) {
          for (let word = draw(); parts.length < size; word /= radix) parts.push(Number(word % radix));
          if (order === 'low first') parts.reverse();
        }
        return String(Number(parts.pop()) + shape.lowestValue);
      };
    },
    valueBits: sampleBits,
    // The alphabet may have been inferred from the least and the greatest sample.
    spentBits: 2 * sampleBits,
  };
}

export function sampleNotations(samples: Symbols, shape: SampleShape): IntegerNotation[] {
  const sampleBits = Math.log2(shape.alphabetSize);
  const sizes = [32, 64].map((wordBits) => wordBits / sampleBits).filter((size) => Number.isInteger(size) && size > 1);
  return [
    ...sizes.map((size) => words(samples, shape, size, 'low first')),
    ...sizes.slice(0, 1).map((size) => words(samples, shape, size, 'high first')),
    words(samples, shape, 1, 'low first'),
  ];
}
