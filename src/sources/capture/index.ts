// Reading runs one way: a container is opened, its text or binary words become values, and values become samples.
import { HEAD_SAMPLES, type SampleSource } from '../samples.ts';
import { unpacked } from './containers/gzip.ts';
import { CONTAINERS } from './containers/registry.ts';
import { type CaptureInput, openInput } from './input.ts';
import { checkOptions, isBinaryFormat, type ReadingOptions } from './options.ts';
import { badCapture, NO_SAMPLES, type Reading, type ValueStream } from './reading.ts';
import { asIndependent } from './samples/draws.ts';
import { toSamples } from './samples/index.ts';
import { Spool } from './samples/spool.ts';
import { type Bytes, closing, map, open, peek } from './streams.ts';
import { isText } from './text/decode.ts';
import { readText } from './text/index.ts';
import { readBinary } from './words/index.ts';

export type { CaptureInput } from './input.ts';
export type { ReadingOptions } from './options.ts';

export interface CaptureOptions extends ReadingOptions {
  /** Follows the input as it is read, which for a file of numbers is all before `openCapture` resolves. */
  onRead?(bytesRead: number, size: number | undefined): void;
  /** Settles the format and the alphabet from the first samples, and then gives each sample as soon as it comes. */
  live?: boolean;
  /** Gives rows that were drawn without replacement as they stand, and not as the independent bits that they hold. */
  keepsDraws?: boolean;
}

async function readValues(bytes: Bytes, reading: Reading): Promise<ValueStream> {
  const { format } = reading.options;
  const opened = await unpacked(await open(bytes, reading), reading);
  if (opened.start.length === 0) throw badCapture('the capture is empty');
  if (format !== undefined) return isBinaryFormat(format) ? readBinary(opened, reading) : readText(opened, reading);
  const container = CONTAINERS.find(({ signature }) => signature.test(opened.start.toString('latin1')));
  if (container) return container.read(opened, reading);
  return isText(opened.start) ? readText(opened, reading) : readBinary(opened, reading);
}

/**
 * Works out how a capture is written and opens it as samples. It rejects a capture that is empty or ambiguous;
 * damage further on may be found only by `chunks`. Reading `chunks` to the end, or leaving it early, closes the input.
 */
export async function openCapture(input: CaptureInput, options: CaptureOptions = {}): Promise<SampleSource> {
  checkOptions(options);
  const { bytes, size, close: closeInput } = await openInput(input);
  const reading: Reading = { options, pace: options.live ? 'live' : size === undefined ? 'pipe' : 'file', notes: [] };
  const spool = new Spool();
  const close = async (): Promise<void> => {
    await Promise.all([closeInput(), spool.close()]);
  };
  let bytesRead = 0;
  const followed = map(bytes, (chunk) => {
    bytesRead += chunk.length;
    options.onRead?.(bytesRead, size);
    return chunk;
  });

  try {
    const stream = await readValues(followed, reading);
    const samples = await toSamples(stream, reading, spool);
    const { alphabet, chunks, draws } = await asIndependent(samples, stream.rowLength, reading, options.keepsDraws);
    const head: number[] = [];
    const { all } = await peek(chunks, (symbols) => {
      for (const symbol of symbols.subarray(0, HEAD_SAMPLES - head.length)) head.push(symbol + alphabet.lowestValue);
      return head.length === HEAD_SAMPLES;
    });
    if (head.length === 0) throw badCapture(options.skip ? 'no samples follow what --skip passes' : NO_SAMPLES);
    const readShare = (): number | undefined => (size === undefined ? undefined : Math.min(bytesRead / size, 1));
    return {
      description: {
        format: samples.format,
        ...alphabet,
        bitOrder: options.bitOrder ?? 'msb',
        head,
        notes: reading.notes,
      },
      chunks: closing(all, close),
      progress: () => spool.progress() ?? readShare(),
      written: stream.written,
      isWrittenWhole: stream.isWrittenWhole,
      tokens: stream.tokens,
      draws,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
