import { checkWithinStream, STREAM_BYTES, toBytesView } from '../../sdk/arguments.ts';
import { allocateResult } from '../../sdk/buffers.ts';
import { BytePool } from '../../sdk/byte-pool.ts';
import type { WordSource } from '../../sdk/draws/word-source.ts';
import type { Keystream } from './network.ts';

/** Small, since programs spawn thousands of streams and seek often. */
const DEFAULT_POOL_BYTES = 2048;
/** Refills start this small and double, so that one short read does not cost a slow model a whole pool. */
const FIRST_REFILL_BYTES = 128;

/** Reads a keystream in order. Small reads come from a pool, and any split of a read gives the same bytes. */
export class ByteReader implements WordSource {
  readonly #keystream: Keystream;
  readonly #poolBytes: number;
  readonly #pool: BytePool;
  /** The position of the first byte that has not been generated. */
  #generated: bigint = 0n;
  #refillBytes: number = FIRST_REFILL_BYTES;

  constructor(keystream: Keystream, poolBytes: number = DEFAULT_POOL_BYTES) {
    this.#keystream = keystream;
    this.#poolBytes = poolBytes;
    this.#pool = new BytePool(new Uint8Array(poolBytes), 0);
  }

  get position(): bigint {
    return this.#generated - BigInt(this.#pool.available);
  }

  seek(position: bigint): void {
    this.#pool.discard();
    this.#generated = position;
    this.#refillBytes = FIRST_REFILL_BYTES;
  }

  read(target: Uint8Array): void {
    if (target.length > this.#pool.available) this.#readPastPool(target);
    else this.#pool.drainInto(target, 0);
  }

  fill<View extends ArrayBufferView>(target: View): View {
    this.read(toBytesView(target));
    return target;
  }

  randomBytes(count: number): Buffer {
    const bytes = allocateResult(count);
    this.read(bytes);
    return bytes;
  }

  uint32(): number {
    return this.#pool.available >= 4 ? this.#pool.uint32() : this.randomBytes(4).readUInt32LE();
  }

  #readPastPool(target: Uint8Array): void {
    checkWithinStream('count', this.position, BigInt(target.length));
    const reached = this.#pool.drainInto(target, 0);
    const refillBytes = Math.min(this.#refillBytes, this.#poolBytes);
    this.#refillBytes = 2 * refillBytes;
    if (target.length - reached >= refillBytes) {
      this.#generate(target.subarray(reached));
      return;
    }
    const byteCount = Math.min(refillBytes, Number(STREAM_BYTES - this.#generated));
    this.#pool.refill(byteCount, (bytes) => this.#generate(bytes));
    this.#pool.drainInto(target, reached);
  }

  #generate(target: Uint8Array): void {
    this.#keystream(this.#generated, target);
    this.#generated += BigInt(target.length);
  }
}
