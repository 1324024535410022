import { checkInteger, checkOptionNames } from '../../sdk/arguments.ts';
import { invalidArgument } from '../../sdk/error.ts';
import type { CaptureInput } from '../sources/capture/index.ts';
import type { SampleSource } from '../sources/samples.ts';
import {
  type AuditInput,
  type AuditOptions,
  DEFAULT_MODEL_BYTES,
  DEFAULT_SOURCE_BYTES,
  type ModelInput,
  READING_OPTIONS,
  type SourceInput,
} from './options.ts';
import type { AuditReport } from './report.ts';

const MODEL_CHUNK_BYTES: number = 2 ** 18;

export interface OpenedInput {
  source: SampleSource;
  /** What the report says of where the samples came from. */
  origin: Pick<AuditReport, 'model'>;
}

async function openModel({ model, bytes = DEFAULT_MODEL_BYTES, label = 'audit' }: ModelInput): Promise<OpenedInput> {
  const { loadModel } = await import('../generator/model.ts');
  const { auditStream } = await import('../generator/audit-stream.ts');
  const loaded = typeof model === 'string' ? loadModel(model) : model;
  const stream = auditStream(loaded, label);
  const head = [...stream.fill(new Uint8Array(Math.min(8, bytes)))];
  stream.seek(0n);

  async function* chunks(): AsyncGenerator<Uint8Array> {
    for (let left = bytes; left > 0; left -= MODEL_CHUNK_BYTES) {
      yield stream.fill(new Uint8Array(Math.min(left, MODEL_CHUNK_BYTES)));
    }
  }
  const shape = { bitsPerSample: 8, alphabetSize: 256, lowestValue: 0, inferred: false, bitOrder: 'msb' } as const;
  return {
    source: {
      description: { format: 'model', ...shape, head, notes: [] },
      chunks: chunks(),
      progress: () => Number(stream.position) / bytes,
    },
    origin: { model: { ...loaded.info, label } },
  };
}

async function openSource({ source, bytes = DEFAULT_SOURCE_BYTES }: SourceInput): Promise<OpenedInput> {
  const { openNamedSource } = await import('../sources/named.ts');
  return { source: openNamedSource(source, bytes), origin: {} };
}

/** A capture whose width is inferred is read whole before it opens, so that too shows progress and can be stopped. */
async function openFollowedCapture(input: CaptureInput, options: AuditOptions): Promise<OpenedInput> {
  const { openCapture } = await import('../sources/capture/index.ts');
  let source: SampleSource | undefined;
  function onRead(bytesRead: number, size: number | undefined): void {
    options.signal?.throwIfAborted();
    const share = size ? Math.min(1, bytesRead / size) : undefined;
    if (!source) options.onProgress?.({ phase: 'opening', samples: 0, share });
  }
  source = await openCapture(input, { ...options, onRead });
  return { source, origin: {} };
}

function isGenerated(input: AuditInput): input is ModelInput | SourceInput {
  return typeof input === 'object' && input !== null && ('model' in input || 'source' in input);
}

export async function openInput(input: AuditInput, options: AuditOptions): Promise<OpenedInput> {
  if (!isGenerated(input)) return openFollowedCapture(input, options);
  checkOptionNames(input, 'model' in input ? ['model', 'bytes', 'label'] : ['source', 'bytes']);
  const misplaced = READING_OPTIONS.find((name) => options[name] !== undefined);
  if (misplaced) throw invalidArgument(misplaced, 'left out unless a capture is audited');
  if (input.bytes !== undefined) checkInteger('bytes', input.bytes, 1, Number.MAX_SAFE_INTEGER);
  return 'model' in input ? openModel(input) : openSource(input);
}
