// Section 5.1.11: the samples are written in decimal, with a space between each two, and compressed.
import { range } from '../../../math/numbers.ts';
import { createBzip2Meter } from './bzip2.ts';

const MOST_CHARACTERS: number = '255 '.length;

/** Returns a function that gives the compressed length of `sampleCount` samples. */
export function createCompressionMeter(sampleCount: number): (samples: Uint8Array) => number {
  const numerals = range(256).map((value) => `${value} `);
  const lengths = Uint8Array.from(numerals, ({ length }) => length);
  const words = Uint32Array.from(numerals, (numeral) => Buffer.from(numeral.padEnd(MOST_CHARACTERS)).readUInt32LE());
  const text = new DataView(new ArrayBuffer(MOST_CHARACTERS * sampleCount));
  const compressedLength = createBzip2Meter(text.byteLength);
  return (samples) => {
    let end = 0;
    // Every sample writes four characters, and the next overwrites any that it did not need.
    for (let index = 0; index < samples.length; index++) {
      text.setUint32(end, words[samples[index]], true);
      end += lengths[samples[index]];
    }
    return compressedLength(new Uint8Array(text.buffer, 0, end - 1));
  };
}
