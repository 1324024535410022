// Reads the captures of an assessment: the samples in sequence, the restarts, and a conditioner's output.
import { READING_OPTIONS } from '../audit/options.ts';
import { SampleHead } from '../audit/stages/sample-head.ts';
import { type Dataset, gatherBits, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { NeurandError } from '../core/error.ts';
import { type CaptureInput, openCapture, type ReadingOptions } from '../sources/capture/index.ts';
import { describeReading } from '../sources/describe.ts';
import { figure } from '../sources/figures.ts';
import type { SourceDescription, Symbols } from '../sources/samples.ts';
import type { AssessOptions } from './options.ts';

export interface Capture {
  description: SourceDescription;
  samples: Symbols;
  /** Whether more samples followed these. */
  isCut: boolean;
}

/** Reading stops once `limitFor` is passed, so a device that never ends can be assessed. */
export async function readCapture(
  input: CaptureInput,
  options: AssessOptions,
  limitFor: (description: SourceDescription) => number,
): Promise<Capture> {
  const reading: ReadingOptions = Object.fromEntries(READING_OPTIONS.map((name) => [name, options[name]]));
  const onRead = (): void => options.signal?.throwIfAborted();
  const { description, chunks } = await openCapture(input, { ...reading, onRead });
  const limit = limitFor(description);
  const head = new SampleHead(description.bitsPerSample, limit + 1);
  for await (const chunk of chunks) {
    head.push(chunk);
    if (head.samples.length > limit) break;
  }
  return { description, samples: head.samples.subarray(0, limit), isCut: head.samples.length > limit };
}

/** Names the capture in a fault of reading, since an assessment may have three. */
export function blaming(name: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof NeurandError
      ? new NeurandError(error.code, `in the ${name}: ${error.message}`, { cause: error })
      : error;
  };
}

/** The restarts in the alphabet of the samples in sequence, and with the same bits kept. */
export async function readRestarts(
  input: CaptureInput,
  options: AssessOptions,
  sequence: SourceDescription,
  { keptBits, bitsPerSample, alphabetSize }: Dataset,
): Promise<Dataset> {
  const { description, samples, isCut } = await readCapture(input, options, () => STANDARD_SAMPLES);
  if (isCut) {
    const rule = `exactly ${figure(STANDARD_SAMPLES)} samples, 1,000 from each of 1,000 restarts`;
    throw new NeurandError('INVALID_INPUT', `expected ${rule}, but there are more`);
  }
  const symbols = new Uint32Array(samples.length);
  for (let index = 0; index < samples.length; index++) {
    const value = samples[index] + description.lowestValue;
    const symbol = value - sequence.lowestValue;
    if (symbol < 0 || symbol >= sequence.alphabetSize) {
      const reason = `the value ${value} does not fit the other capture, which was read as ${describeReading(sequence)}`;
      throw new NeurandError('INVALID_INPUT', `${reason}; give --format and --bits`);
    }
    symbols[index] = symbol;
  }
  return {
    samples: keptBits ? gatherBits(symbols, keptBits) : new Uint8Array(symbols),
    bitsPerSample,
    alphabetSize,
    notes: [],
  };
}

/** A bit in each byte. The samples must fill their width, since the bits of a die roll are biased by their encoding. */
export function bitsOf({ samples, description }: Capture): Dataset {
  const { bitsPerSample, alphabetSize, bitOrder } = description;
  if (alphabetSize !== 2 ** bitsPerSample) {
    throw new NeurandError(
      'INVALID_INPUT',
      `these tests are for bits, and ${alphabetSize} values do not fill ${bitsPerSample} bits`,
    );
  }
  const bits = new Uint8Array(samples.length * bitsPerSample);
  for (let place = 0; place < bitsPerSample; place++) {
    const shift = bitOrder === 'lsb' ? place : bitsPerSample - 1 - place;
    for (let index = 0; index < samples.length; index++)
      bits[index * bitsPerSample + place] = (samples[index] >>> shift) & 1;
  }
  return { samples: bits, bitsPerSample: 1, alphabetSize: 2, notes: [] };
}
