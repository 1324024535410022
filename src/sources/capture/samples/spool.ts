import { randomUUID } from 'node:crypto';
import { type FileHandle, open, unlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Batch, badCapture, type Values } from '../reading.ts';
import type { Survey } from './survey.ts';

const MEMORY_BYTES: number = 2 ** 25;
/** A huge file must not fill the disk. */
const MOST_BYTES: number = 2 ** 34;

interface ValuesType {
  new (length: number): Values;
  new (values: ArrayLike<number>): Values;
}

const INTEGER_TYPES: [type: ValuesType, lowest: number, highest: number][] = [
  [Uint8Array, 0, 2 ** 8 - 1],
  [Int8Array, -(2 ** 7), 2 ** 7 - 1],
  [Uint16Array, 0, 2 ** 16 - 1],
  [Int16Array, -(2 ** 15), 2 ** 15 - 1],
  [Uint32Array, 0, 2 ** 32 - 1],
  [Int32Array, -(2 ** 31), 2 ** 31 - 1],
];

function narrowestType({ lowest, highest, firstFraction, clippedCount }: Survey): ValuesType {
  const fitting = INTEGER_TYPES.find(([, least, most]) => lowest.value >= least && highest.value <= most);
  return fitting !== undefined && firstFraction === undefined && clippedCount === 0 ? fitting[0] : Float64Array;
}

/** Unlinked at once, so that nothing is left behind however the process ends. */
async function openNamelessFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `neurand-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  await unlink(path);
  return file;
}

function bytesOf({ buffer }: Values): Uint8Array {
  return new Uint8Array(buffer);
}

/** Values in memory, or the place that they have in the file. */
type Kept = Values | { type: ValuesType; length: number; position: number };

/** Keeps parsed values for a second pass, which spares files a second parse and treats pipes alike. */
export class Spool {
  /** Set once the last value of the capture is kept. */
  isWhole = false;
  #batches: { values: Kept; lowWords?: Kept }[] = [];
  #file: FileHandle | undefined;
  #fileBytes = 0;
  #bytesKept = 0;
  #bytesReplayed = 0;

  get hasFilledMemory(): boolean {
    return this.#bytesKept >= MEMORY_BYTES;
  }

  /** `survey` already covers this batch. */
  async keep({ values, lowWords }: Batch, survey: Survey): Promise<void> {
    this.#batches.push({
      values: await this.#store(narrowestType(survey), values),
      lowWords: lowWords && !survey.isExact() ? await this.#store(Uint32Array, lowWords) : undefined,
    });
  }

  async #store(type: ValuesType, values: Values): Promise<Kept> {
    const copy = new type(values);
    const fitsMemory = !this.hasFilledMemory;
    this.#bytesKept += copy.byteLength;
    if (fitsMemory) return copy;
    if (this.#bytesKept > MOST_BYTES)
      throw badCapture('a file of numbers may hold at most 16 GiB of samples. Give it through a pipe');
    try {
      this.#file ??= await openNamelessFile();
      await this.#file.appendFile(bytesOf(copy));
    } catch (error) {
      throw badCapture(`cannot keep a long capture for its second pass (${(error as Error).message}); set TMPDIR`);
    }
    this.#fileBytes += copy.byteLength;
    return { type, length: copy.length, position: this.#fileBytes - copy.byteLength };
  }

  async #load(kept: Kept): Promise<Values> {
    const values = 'position' in kept ? new kept.type(kept.length) : kept;
    if ('position' in kept) await this.#file?.read(bytesOf(values), 0, values.byteLength, kept.position);
    this.#bytesReplayed += values.byteLength;
    return values;
  }

  async *replay(): AsyncGenerator<Batch> {
    this.#batches.reverse();
    for (let batch = this.#batches.pop(); batch; batch = this.#batches.pop()) {
      const values = await this.#load(batch.values);
      yield {
        values,
        lowWords: batch.lowWords && ((await this.#load(batch.lowWords)) as Uint32Array),
        isInRange: true,
      };
    }
  }

  /** The share replayed, or undefined unless the spool holds the whole capture. */
  progress(): number | undefined {
    return !this.isWhole ? undefined : this.#bytesReplayed / this.#bytesKept;
  }

  async close(): Promise<void> {
    this.#batches = [];
    await this.#file?.close();
  }
}
