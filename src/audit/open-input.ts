import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { checkInteger, checkOptionNames, toSeedBytes } from '../core/arguments.ts';
import { invalidArgument, NeurandError } from '../core/error.ts';
import { auditKey } from '../generator/keys.ts';
import type { CaptureInput } from '../sources/capture/index.ts';
import { READING_OPTIONS } from '../sources/capture/options.ts';
import type { Bytes } from '../sources/capture/streams.ts';
import type { SampleSource } from '../sources/samples.ts';
import type { ModelInfo } from '../wire/contract.ts';
import { isNumbers, numbersCapture } from './numbers.ts';
import {
  type AuditInput,
  type AuditOptions,
  DEFAULT_MODEL_BYTES,
  DEFAULT_SOURCE_BYTES,
  type ModelInput,
  type ServerInput,
  type SourceInput,
} from './options.ts';
import type { AuditReport } from './report.ts';
import { untilStopped } from './until-stopped.ts';

export interface OpenedInput {
  source: SampleSource;
  /** What the report says of where the samples came from. */
  origin: Pick<AuditReport, 'model'>;
}

/** A generator's `total` bytes, which no reading option applies to. */
async function byteSource(format: string, bytes: Bytes, total: number): Promise<SampleSource> {
  const { openCapture } = await import('../sources/capture/index.ts');
  let bytesRead = 0;
  function onRead(count: number): void {
    bytesRead = count;
  }
  const { description, chunks } = await openCapture(bytes, { format: 'binary', bits: 8, onRead });
  return { description: { ...description, format, notes: [] }, chunks, progress: () => bytesRead / total };
}

async function openModel({ model, bytes = DEFAULT_MODEL_BYTES, label = 'audit' }: ModelInput): Promise<OpenedInput> {
  const { loadModel } = await import('../generator/model.ts');
  const { auditStream } = await import('../generator/audit-stream.ts');
  const { chunksOf } = await import('../generator/chunks.ts');
  const loaded = typeof model === 'string' ? loadModel(model) : model;
  async function* chunks(): Bytes {
    yield* chunksOf(auditStream(loaded, label), BigInt(bytes));
  }
  return { source: await byteSource('model', chunks(), bytes), origin: { model: { ...loaded.info, label } } };
}

/** Only a seeded stream is the bare network. An audit of the mix could never fail. */
async function openServer(input: ServerInput, { signal }: AuditOptions): Promise<OpenedInput> {
  const { client, model, bytes = DEFAULT_MODEL_BYTES, label = randomBytes(32) } = input;
  // Hashed, so that a label which is also someone's seed does not put their bytes in a report.
  const seed = auditKey(toSeedBytes('label', label));
  const origin: OpenedInput['origin'] = {};
  function onModel(served: ModelInfo): void {
    origin.model = served;
  }
  const stream = client.stream({ seed, bytes, model, signal, onModel });
  return { source: await byteSource('served model', stream, bytes), origin };
}

async function openSource({ source, bytes = DEFAULT_SOURCE_BYTES }: SourceInput): Promise<OpenedInput> {
  const { openNamedSource } = await import('../sources/named.ts');
  return { source: openNamedSource(source, bytes), origin: {} };
}

/** A capture whose width is inferred is read whole before it opens, so that too shows progress and can be cancelled. */
async function openFollowedCapture(input: CaptureInput, options: AuditOptions): Promise<OpenedInput> {
  const { openCapture } = await import('../sources/capture/index.ts');
  let source: SampleSource | undefined;
  function onRead(bytesRead: number, size: number | undefined): void {
    options.signal?.throwIfAborted();
    if (source) return;
    if (options.stop?.aborted)
      throw new NeurandError('CANCELLED', 'the audit was stopped before any sample was tested');
    options.onProgress?.({ phase: 'opening', samples: 0, share: size ? Math.min(1, bytesRead / size) : undefined });
  }
  source = await openCapture(input, { ...options, onRead });
  return { source, origin: {} };
}

function isGenerated(input: AuditInput): input is ModelInput | SourceInput | ServerInput {
  return typeof input === 'object' && input !== null && ['model', 'source', 'client'].some((key) => key in input);
}

function openGenerated(given: ModelInput | SourceInput | ServerInput, options: AuditOptions): Promise<OpenedInput> {
  checkOptionNames(given, 'source' in given ? ['source', 'bytes'] : ['client', 'model', 'bytes', 'label']);
  const misplaced = READING_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw invalidArgument(misplaced, 'left out unless a capture is audited');
  const input = { ...given, bytes: given.bytes ?? options.size };
  if (input.bytes !== undefined) checkInteger('bytes', input.bytes, 1, Number.MAX_SAFE_INTEGER);
  if ('source' in input) return openSource(input);
  return 'client' in input ? openServer(input, options) : openModel(input);
}

/** The source ends early if `stop` aborts. */
export async function openInput(input: AuditInput, options: AuditOptions): Promise<OpenedInput> {
  const { stop, ...rest } = options;
  if (isNumbers(input)) {
    const { bytes, format } = numbersCapture(input, options.size);
    return openInput(bytes, { ...options, format: options.format ?? format });
  }
  // A stream is ended as bytes, so that all that came is tested, though it may be too little to fill a chunk.
  if (stop && Symbol.asyncIterator in Object(input)) {
    const bytes = untilStopped(input as Bytes, stop);
    // The reader copies any chunks but those of a stream of bytes.
    const isByteStream = input instanceof Readable && !input.readableObjectMode;
    return openFollowedCapture(isByteStream ? Readable.from(bytes, { objectMode: false }) : bytes, rest);
  }
  const { source, origin } = await (isGenerated(input)
    ? openGenerated(input, options)
    : openFollowedCapture(input, options));
  return { source: stop ? { ...source, chunks: untilStopped(source.chunks, stop) } : source, origin };
}
