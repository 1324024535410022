import { checkUnchanged, checkWithinStream, STREAM_BYTES } from '../core/arguments.ts';
import { allocateResult, type Bytes, toBytesView } from '../core/buffers.ts';
import { BytePool } from '../core/byte-pool.ts';
import type { Keystream } from './network.ts';

/** Refills start this small and double, since programs spawn thousands of streams and seek often. */
const FIRST_REFILL_BYTES = 64;
/** From here on they double only with long use, so that many busy streams still take little memory. */
const SMALL_REFILL_BYTES = 2048;
const REFILLS_BEFORE_DOUBLING = 32;
const LARGEST_REFILL_BYTES: number = 64 * 1024;

/** Reads a keystream in order. Small reads come from its pool, and any split of a read gives the same bytes. */
export class ByteReader extends BytePool {
  readonly #keystream: Keystream;
  /** The position of the first byte past the pool. */
  #generated: bigint = 0n;
  #refillBytes: number = FIRST_REFILL_BYTES;
  #bytesSinceSeek: number = 0;

  /** A secret keystream writes only to the pool, since its bytes are not safe to see until it has finished. */
  constructor(keystream: Keystream, isSecret: boolean = false) {
    super(isSecret);
    this.#keystream = keystream;
  }

  get position(): bigint {
    return this.#generated - BigInt(this.available);
  }

  seek(position: bigint): void {
    this.#emptyAt(position);
    this.#refillBytes = FIRST_REFILL_BYTES;
    this.#bytesSinceSeek = 0;
  }

  read(target: Uint8Array): void {
    if (target.length > this.available) this.#readPastPool(target);
    else this.drainInto(target, 0);
  }

  fill<View extends ArrayBufferView>(target: View): View {
    this.read(toBytesView(target));
    return target;
  }

  randomBytes(count: number): Bytes {
    const bytes = allocateResult(count);
    this.read(bytes);
    return bytes;
  }

  #emptyAt(position: bigint): void {
    this.discard();
    this.#generated = position;
  }

  #readPastPool(target: Uint8Array): void {
    const { length } = target;
    checkWithinStream('count', this.position, BigInt(length));
    for (let reached = this.drainInto(target, 0); reached < length; reached = this.drainInto(target, reached)) {
      if (!this.isSecret && length - reached >= this.#refillBytes) {
        this.#generate(target.subarray(reached));
        return;
      }
      checkUnchanged('target', target.length, length);
      this.runOut(Math.min(length - reached, LARGEST_REFILL_BYTES));
    }
  }

  /** The few bytes that are left in the pool are made again, as the start of the next. */
  protected override runOut(byteCount: number): void {
    const start = this.position;
    checkWithinStream('count', start, BigInt(byteCount));
    this.#emptyAt(start);
    const refillBytes = Math.min(Math.max(byteCount, this.#refillBytes), Number(STREAM_BYTES - start));
    this.refill(refillBytes, (bytes) => this.#generate(bytes));
  }

  #generate(target: Uint8Array): void {
    this.#keystream(this.#generated, target);
    this.#generated += BigInt(target.length);
    this.#bytesSinceSeek += target.length;
    const isOutgrown = this.#bytesSinceSeek >= REFILLS_BEFORE_DOUBLING * this.#refillBytes;
    if (this.#refillBytes < (isOutgrown ? LARGEST_REFILL_BYTES : SMALL_REFILL_BYTES)) this.#refillBytes *= 2;
  }
}
