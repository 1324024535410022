// Reads a capture for `predict`, which needs the values as they are written more than it needs samples.
import { NeurandError } from '../core/error.ts';
import { type CaptureInput, openCapture, type ReadingOptions } from '../sources/capture/index.ts';
import { peek } from '../sources/capture/streams.ts';
import { allocateSymbols, type SampleSource, type SourceDescription, type Symbols } from '../sources/samples.ts';

export interface ReadList {
  /** Left out where the samples are the values, as for packed bytes. */
  written?: string[];
  /** Set if the capture goes on past `written`. */
  isCut: boolean;
  samples: Symbols;
  shape: SourceDescription;
  /** How many were written, or else how many samples there were. */
  values: number;
  /** Why this reading may be the wrong one. It stands unless a generator is found. */
  doubt?: NeurandError;
}

/** A stream up to this long is kept, so that it can be read again. */
const MOST_KEPT_BYTES: number = 2 ** 24;
/**
 * An audit must be told how to make samples of numbers that are not whole, and whether a row is several draws. Here
 * the first does not matter, and finding a generator settles the second.
 */
const FURTHER_READINGS: ReadingOptions[] = [{ quantize: 8 }, { format: 'decimal' }, { format: 'decimal', quantize: 8 }];
/** Of a longer capture only the end is kept, since that is what the next values follow. */
const MOST_SAMPLES: number = 2 ** 21;
/** Samples are dropped in multiples of this, so that the rest still start on a word. */
const WORD_SAMPLES = 192;

async function lastSamples({ chunks, description }: SampleSource): Promise<{ samples: Symbols; total: number }> {
  const kept: Symbols[] = [];
  let [length, total] = [0, 0];
  for await (const chunk of chunks) {
    kept.push(chunk);
    length += chunk.length;
    total += chunk.length;
    while (length - kept[0].length >= MOST_SAMPLES) length -= (kept.shift() as Symbols).length;
  }
  const samples = allocateSymbols(description.bitsPerSample, length);
  kept.reduce((start, chunk) => {
    samples.set(chunk, start);
    return start + chunk.length;
  }, 0);
  const first = Math.ceil(Math.max(0, total - MOST_SAMPLES) / WORD_SAMPLES) * WORD_SAMPLES;
  return { samples: samples.subarray(first - (total - length)), total };
}

async function readAs(input: CaptureInput, options: ReadingOptions): Promise<ReadList> {
  const source = await openCapture(input, { ...options, keepsDraws: true });
  const { samples, total } = await lastSamples(source);
  const shape = source.description;
  const written = source.written?.(Number.POSITIVE_INFINITY);
  const isCut = source.isWrittenWhole?.() === false;
  // Where samples say the same as the written values, they serve for a list of any length.
  if (isCut && shape.head.every((value, index) => written?.[index] === String(value))) {
    return { isCut: false, samples, shape, values: total };
  }
  return { written, isCut, samples, shape, values: written?.length ?? total };
}

const isStream = (input: CaptureInput): input is CaptureInput & AsyncIterable<Uint8Array> =>
  typeof input === 'object' && input !== null && Symbol.asyncIterator in input;

async function keptIfShort(stream: AsyncIterable<Uint8Array>): Promise<CaptureInput> {
  async function* chunks(): AsyncGenerator<Uint8Array> {
    for await (const chunk of stream) yield Buffer.from(chunk);
  }
  let bytes = 0;
  const { seen, all } = await peek(chunks(), (chunk) => {
    bytes += chunk.length;
    return bytes > MOST_KEPT_BYTES;
  });
  return bytes > MOST_KEPT_BYTES ? all : Buffer.concat(seen);
}

export async function readList(given: CaptureInput, options: ReadingOptions): Promise<ReadList> {
  const input = isStream(given) ? await keptIfShort(given) : given;
  try {
    return await readAs(input, options);
  } catch (refusal) {
    if (!(refusal instanceof NeurandError) || refusal.code !== 'INVALID_INPUT' || isStream(input)) throw refusal;
    for (const further of FURTHER_READINGS) {
      const list = await readAs(input, { ...further, ...options }).catch(() => undefined);
      if (list) return { ...list, doubt: further.format ? refusal : undefined };
    }
    throw refusal;
  }
}
