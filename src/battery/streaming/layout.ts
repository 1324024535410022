// How samples of any range become the stream of fair bits that most tests read, and where it is cut into segments.
import { csprng } from '../../sources/classic/csprng.ts';
import { allocateSymbols, type SourceDescription } from '../../sources/samples.ts';
import { type Address, copyIn, kernel } from './kernel.ts';

/** The most that the samples of one segment take in memory. */
const SEGMENT_BYTES: number = 2 ** 24;

export type SampleRange = Pick<SourceDescription, 'alphabetSize' | 'bitsPerSample'>;

export interface Layout extends SampleRange {
  /** What one sample takes in memory, and one word of the stream too: 1, 2 or 4. */
  wordBytes: number;
  /** More than 1 for samples with 16 values or fewer. */
  samplesPerWord: number;
  /** Whether every word is a possible sample, so that the samples are the stream. */
  fillsWords: boolean;
  /** The length of a segment's stream, a power of two. */
  segmentBytes: number;
  segmentSamples: number;
}

/** How many samples make a number that still fits in this many bits. */
export function samplesFitting(bits: number, alphabetSize: number): number {
  let samples = 0;
  while (samples < bits && BigInt(alphabetSize) ** BigInt(samples + 1) <= 2n ** BigInt(bits)) samples++;
  return samples;
}

export function layoutOf({ alphabetSize, bitsPerSample }: SampleRange): Layout {
  const wordBytes = allocateSymbols(bitsPerSample, 0).BYTES_PER_ELEMENT;
  const samplesPerWord = samplesFitting(8 * wordBytes, alphabetSize);
  const segmentBytes = SEGMENT_BYTES / 2 ** Math.ceil(Math.log2(samplesPerWord));
  return {
    alphabetSize,
    bitsPerSample,
    wordBytes,
    samplesPerWord,
    fillsWords: alphabetSize === 256 ** wordBytes,
    segmentBytes,
    segmentSamples: (segmentBytes / wordBytes) * samplesPerWord,
  };
}

/** How many samples make this much of the stream. */
export function samplesIn(streamBytes: number, { wordBytes, samplesPerWord }: Layout): number {
  return Math.ceil(streamBytes / wordBytes) * samplesPerWord;
}

/**
 * The stream of a segment. What the samples leave open in each word comes from a cipher, so that words stay in step
 * with samples, and are uniform exactly when those are.
 */
export function streamOf(samples: Address, bytes: number, segmentIndex: number, layout: Layout): Address {
  if (layout.fillsWords) return samples;
  const { wordBytes, samplesPerWord, alphabetSize } = layout;
  const stream = copyIn(csprng(`filler of segment ${segmentIndex}`)(bytes));
  kernel.fillWords(samples, bytes / wordBytes, wordBytes, samplesPerWord, alphabetSize, stream);
  return stream;
}
