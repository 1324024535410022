// The search reads bytes, whatever the width of a sample.
import type { Symbols } from '../../sources/samples.ts';
import type { Part, StreamShape } from '../predictor.ts';

/** How many of a sample's top bytes are read: 1, 2 or 4, so that samples tile the search's 16 lanes. */
export function bytesReadOf({ bitsPerSample }: StreamShape): number {
  if (bitsPerSample < 16) return 1;
  return bitsPerSample < 32 ? 2 : 4;
}

/** The bits of a sample that lie below the bytes read. Negative for one narrower than a byte, which is moved up. */
function bitsLeftOut(shape: StreamShape): number {
  return shape.bitsPerSample - 8 * bytesReadOf(shape);
}

/** Each sample's bytes, the lowest first. */
export function toBytes(samples: Symbols, shape: StreamShape): Uint8Array {
  if (shape.bitsPerSample === 8) return samples as Uint8Array;
  const width = bytesReadOf(shape);
  const [down, up] = [Math.max(0, bitsLeftOut(shape)), Math.max(0, -bitsLeftOut(shape))];
  const bytes = new Uint8Array(samples.length * width);
  for (let index = 0; index < samples.length; index++) {
    const top = (samples[index] >>> down) << up;
    for (let byte = 0; byte < width; byte++) bytes[index * width + byte] = top >>> (8 * byte);
  }
  return bytes;
}

/** The part of a sample that is the nibble at `shift` in its byte number `byte`, less any bits that a narrow one lacks. */
export function nibblePart(shape: StreamShape, byte: number, shift: number): Part {
  const lowest = bitsLeftOut(shape) + 8 * byte + shift;
  return { shift: Math.max(0, lowest), bits: 4 + Math.min(0, lowest) };
}
