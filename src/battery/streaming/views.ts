// A view is a part of every word, packed into a stream of its own. A flaw in a few bits stands out there.
import { type Address, kernel, reserve } from './kernel.ts';

export interface View {
  /** Such as "the lowest bit of each byte". */
  name: string;
  /** How many bits each word gives. */
  bits: number;
  /** How many bytes of the stream make one of the view. */
  thinning: number;
  /** Reserves memory for the view of these bytes, and fills it. */
  extract(stream: Address, bytes: number): Address;
}

export const STREAM: View = { name: 'the stream', bits: 8, thinning: 1, extract: (stream) => stream };

/** Not a view of the stream, but what it was made from: the samples as they lie in memory. */
export const SAMPLES: View = { ...STREAM, name: 'the samples' };

function partOfWords(end: 'lowest' | 'highest', bits: 1 | 4 | 8 | 16 | 32, wordBytes: 1 | 2 | 4 | 8): View {
  const width = Math.ceil(bits / 8);
  return {
    name: `the ${end} ${bits === 1 ? 'bit' : `${bits} bits`} of each ${wordBytes === 1 ? 'byte' : `${8 * wordBytes}-bit word`}`,
    bits,
    thinning: (8 * wordBytes) / bits,
    extract(stream: Address, bytes: number): Address {
      const pickedBytes = Math.floor(bytes / wordBytes) * width;
      const view = reserve(pickedBytes);
      if (wordBytes > 1)
        kernel.pickBytes(stream, bytes, wordBytes, end === 'lowest' ? 0 : wordBytes - width, width, view);
      if (bits < 8)
        kernel.packBits(wordBytes > 1 ? view : stream, pickedBytes, end === 'lowest' ? 0 : 8 - bits, bits, view);
      return view;
    },
  };
}

export const LOW_1_OF_32: View = partOfWords('lowest', 1, 4);

/** Arithmetic carries only upwards, so these are the weakest parts of most generators. */
export const MAIN_VIEWS: View[] = [partOfWords('lowest', 1, 1), partOfWords('lowest', 4, 4), LOW_1_OF_32];

/** Read only early in the input, and by fewer tests. */
export const FURTHER_VIEWS: View[] = [
  partOfWords('lowest', 4, 1),
  partOfWords('highest', 1, 1),
  partOfWords('lowest', 1, 2),
  partOfWords('lowest', 8, 4),
  partOfWords('highest', 1, 4),
  partOfWords('highest', 4, 4),
  partOfWords('lowest', 1, 8),
  partOfWords('lowest', 4, 8),
  partOfWords('highest', 1, 8),
  partOfWords('highest', 4, 8),
];

export const HALVES_OF_64: View[] = [partOfWords('lowest', 32, 8), partOfWords('highest', 32, 8)];
