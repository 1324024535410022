import type { SourceDescription, Symbols } from '../../sources/samples.ts';

const SIDE = 256;
const WHITE = 255;
/** How many bytes fill a bitmap. */
export const BITMAP_BYTES: number = SIDE ** 2 / 8;

export interface Bitmap {
  width: number;
  /** How many samples it shows. */
  samples: number;
  /** Grey levels in base64, a byte each, row by row. */
  pixels: string;
}

type Shape = Pick<SourceDescription, 'bitsPerSample' | 'alphabetSize' | 'bitOrder'>;

/**
 * The first samples as a square, or nearly. A pixel is a bit, and a row holds whole samples, so that one bit of the
 * sample makes a column. The bits of a die roll would look biased, so there a pixel is a sample, in grey.
 */
export function toBitmap(symbols: Symbols, { bitsPerSample, alphabetSize, bitOrder }: Shape): Bitmap {
  const showsBits = alphabetSize === 2 ** bitsPerSample;
  const pixelsPerSample = showsBits ? bitsPerSample : 1;
  const side = Math.min(SIDE, Math.sqrt(symbols.length * pixelsPerSample));
  const rowSamples = Math.max(1, Math.floor(side / pixelsPerSample));
  const width = rowSamples * pixelsPerSample;
  const height = Math.min(width, Math.floor(symbols.length / rowSamples));
  const pixels = Uint8Array.from({ length: width * height }, (_, pixel) => {
    const symbol = symbols[Math.floor(pixel / pixelsPerSample)];
    if (!showsBits) return Math.round((WHITE * symbol) / (alphabetSize - 1));
    const place = pixel % bitsPerSample;
    return WHITE * ((symbol >>> (bitOrder === 'lsb' ? place : bitsPerSample - 1 - place)) & 1);
  });
  return { width, samples: rowSamples * height, pixels: Buffer.from(pixels).toString('base64') };
}
