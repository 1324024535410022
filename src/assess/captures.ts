// Reads the captures of an assessment: the samples in sequence, the restarts, and a conditioner's output.

import { SampleHead } from '../audit/stages/sample-head.ts';
import {
  type Alphabet,
  type Dataset,
  gatherBits,
  MAX_ASSESSED_SAMPLES,
  prepareDataset,
  STANDARD_SAMPLES,
} from '../battery/sp800-90b/dataset.ts';
import { NeurandError } from '../core/error.ts';
import { checkClaim } from '../credit/claim.ts';
import { type CaptureInput, openCapture, type ReadingOptions } from '../sources/capture/index.ts';
import { READING_OPTIONS } from '../sources/capture/options.ts';
import { describeReading } from '../sources/describe.ts';
import { figure } from '../sources/figures.ts';
import type { SourceDescription, Symbols } from '../sources/samples.ts';
import { MOST_AIS31_BITS } from './ais31.ts';
import type { AssessOptions } from './options.ts';

export interface Capture {
  description: SourceDescription;
  samples: Symbols;
  /** Whether more samples followed these. */
  isCut: boolean;
}

export interface Inputs {
  capture: Capture;
  /** What is assessed of the capture. */
  sequence: Dataset;
  restarts?: Dataset;
  conditioned?: Dataset;
}

/** Reading stops once `limitFor` is passed, so a device that never ends can be assessed. */
async function readCapture(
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
function blaming(name: string): (error: unknown) => never {
  return (error) => {
    throw error instanceof NeurandError
      ? new NeurandError(error.code, `in the ${name}: ${error.message}`, { cause: error })
      : error;
  };
}

/** The restarts in the alphabet of the samples in sequence, and with the same bits kept. */
async function readRestarts(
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
export function bitsOf(
  samples: Symbols,
  { bitsPerSample, alphabetSize, bitOrder }: Alphabet & { bitOrder?: string },
): Dataset {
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

/** Every bit of a conditioner's output counts, so wide samples are taken as bits, and not cut down to a byte. */
async function readConditioned(input: CaptureInput, { signal }: AssessOptions): Promise<Dataset> {
  const { samples, description } = await readCapture(input, { signal }, () => MAX_ASSESSED_SAMPLES);
  if (description.bitsPerSample <= 8) return prepareDataset(samples, description);
  const bits = bitsOf(samples, description);
  return prepareDataset(bits.samples, bits);
}

export async function readInputs(input: CaptureInput, options: AssessOptions): Promise<Inputs> {
  const { ais31, claim, restarts, conditioned } = options;
  const capture = await readCapture(input, options, ({ bitsPerSample }) =>
    Math.max(MAX_ASSESSED_SAMPLES, ais31 ? Math.ceil(MOST_AIS31_BITS / bitsPerSample) : 0),
  );
  const { samples, description } = capture;
  if (claim !== undefined) checkClaim(claim, description);
  const inputs: Inputs = { capture, sequence: prepareDataset(samples, description) };
  if (restarts !== undefined) {
    inputs.restarts = await readRestarts(restarts, options, description, inputs.sequence).catch(blaming('restarts'));
  }
  if (conditioned !== undefined) {
    inputs.conditioned = await readConditioned(conditioned, options).catch(blaming('conditioned output'));
  }
  return inputs;
}
