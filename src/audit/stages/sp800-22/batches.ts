// Cuts a bit stream into batches of whole sequences, and tests a batch.
import {
  type Battery,
  createBattery,
  type SequenceResult,
  type Sp80022Parameters,
} from '../../../battery/sp800-22/index.ts';

/** Enough work to outweigh a message to a worker, and few enough results to keep the reply small. */
const BATCH_BITS: number = 1_000_000;
const MOST_SEQUENCES_IN_A_BATCH = 256;

export interface Batch {
  bytes: Uint8Array;
  /** Where the first sequence starts in the first byte, counted from its top bit. */
  firstBit: number;
  sequenceBits: number;
  sequences: number;
}

/** A batch's bytes are lent until the next is cut, since most batches of a long input are passed over. */
export class BatchCutter {
  hasCut: boolean = false;
  readonly #sequenceBits: number;
  readonly #sequencesInBatch: number;
  /** Holds a batch that spans two pushes. */
  readonly #held: Uint8Array;
  #heldCount: number = 0;
  #firstBit: number = 0;

  constructor(sequenceBits: number) {
    this.#sequenceBits = sequenceBits;
    this.#sequencesInBatch = Math.min(MOST_SEQUENCES_IN_A_BATCH, Math.ceil(BATCH_BITS / sequenceBits));
    this.#held = new Uint8Array(Math.ceil((this.#sequencesInBatch * sequenceBits) / 8) + 1);
  }

  *push(bytes: Uint8Array): Generator<Batch> {
    const [sequenceBits, sequences] = [this.#sequenceBits, this.#sequencesInBatch];
    for (let start = 0; start < bytes.length; ) {
      const endBit = this.#firstBit + sequences * sequenceBits;
      const length = Math.ceil(endBit / 8);
      let taken = bytes.subarray(start, start + length - this.#heldCount);
      start += taken.length;
      if (taken.length < length) {
        this.#held.set(taken, this.#heldCount);
        this.#heldCount += taken.length;
        if (this.#heldCount < length) return;
        taken = this.#held.subarray(0, length);
      }
      yield { bytes: taken, firstBit: this.#firstBit, sequenceBits, sequences };
      this.hasCut = true;
      this.#firstBit = endBit % 8;
      this.#heldCount = 0;
      // A batch that ends inside a byte shares that byte with the next.
      if (this.#firstBit > 0) this.#held[this.#heldCount++] = taken[length - 1];
    }
  }

  /**
   * The batch that is left if the stream ends with these 0 to 7 bits, low in `bits`. A stream shorter than one
   * sequence is tested whole. More may still be pushed.
   */
  finish(bits: number, bitCount: number): Batch {
    const bytes = this.#held.slice(0, this.#heldCount + 1);
    bytes[this.#heldCount] = bits << (8 - bitCount);
    const heldBits = 8 * this.#heldCount + bitCount - this.#firstBit;
    const sequenceBits = this.hasCut ? this.#sequenceBits : Math.min(this.#sequenceBits, heldBits);
    return { bytes, firstBit: this.#firstBit, sequenceBits, sequences: Math.floor(heldBits / sequenceBits) };
  }
}

/** A sequence of the batch, moved to start at a whole byte. Bits past its end are arbitrary. */
export function sequenceOf({ bytes, firstBit, sequenceBits }: Batch, index: number): Uint8Array {
  const startBit = firstBit + index * sequenceBits;
  const [start, shift] = [Math.floor(startBit / 8), startBit % 8];
  const covered = bytes.subarray(start, start + Math.ceil(sequenceBits / 8));
  if (shift === 0) return covered;
  return covered.map((byte, offset) => (byte << shift) | ((bytes[start + offset + 1] ?? 0) >> (8 - shift)));
}

export interface BatchTask extends Batch {
  parameters: Sp80022Parameters;
}

/** Setting a battery up costs several runs, and one audit's tasks all want the same one. */
let cached: { key: string; battery: Battery } | undefined;

export function testBatch(task: BatchTask): SequenceResult[] {
  const { sequenceBits, parameters, sequences } = task;
  const key = JSON.stringify([sequenceBits, parameters]);
  if (cached?.key !== key) cached = { key, battery: createBattery(sequenceBits, { parameters }) };
  const { battery } = cached;
  return Array.from({ length: sequences }, (_, index) => battery.run(sequenceOf(task, index)));
}
