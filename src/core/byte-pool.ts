// A call can be cut short between any two steps, by a `vm` timeout or a full stack, and no `finally` runs after a timeout.
// So the steps are ordered: bytes count as taken before they are read or wiped, and as available only once they are
// complete. A cut then loses bytes, and does no other harm.

import type { Run, WordSource } from './draws/word-source.ts';
import { NeurandError } from './error.ts';

/** Up to this size V8 keeps a typed array on its heap, where a loop beats the view that a bulk copy needs. */
const SMALL_BYTES = 64;

const NO_BYTES: Uint8Array = new Uint8Array();
const NO_VIEW: DataView = new DataView(NO_BYTES.buffer);

/** Bytes waiting to be handed out, once. Secret ones are wiped as they are taken. */
export class BytePool implements WordSource {
  // Each field starts with a value of its kind, or else V8 checks its type at every use.
  #bytes: Uint8Array = NO_BYTES;
  private view: DataView = NO_VIEW;
  protected next: number = 0;
  // Not a `#` field, since those are slower in a draw's hot path.
  private end: number = 0;
  protected readonly isSecret: boolean = true;

  /** Takes over `bytes`. */
  constructor(isSecret: boolean, bytes?: Uint8Array) {
    this.isSecret = isSecret;
    if (bytes) this.#hold(bytes, bytes.length);
  }

  get available(): number {
    // A refill that was cut short can leave `end` before `next`.
    return Math.max(0, this.end - this.next);
  }

  /** Drops what is left, and holds the `byteCount` bytes that `write` makes. Memory grows only as far as it is used. */
  refill(byteCount: number, write: (target: Uint8Array) => void): void {
    this.discard();
    const bytes = byteCount > this.#bytes.length ? new Uint8Array(byteCount) : this.#bytes;
    // If `write` leads to another refill, that one must not share this memory.
    this.#bytes = NO_BYTES;
    write(bytes.subarray(0, byteCount));
    this.#hold(bytes, byteCount);
  }

  discard(): void {
    const first = this.next;
    this.next = this.end;
    this.#bytes.fill(0, first, this.end);
  }

  /** Moves as much as it can to `target` from index `start`, and returns the index reached. */
  drainInto(target: Uint8Array, start: number): number {
    const bytes = this.#bytes;
    const first = this.next;
    const count = Math.min(target.length - start, this.end - first);
    // A count below 0 would step back onto wiped bytes.
    if (count <= 0) return start;
    this.next = first + count;
    if (count <= SMALL_BYTES) {
      for (let index = 0; index < count; index++) {
        target[start + index] = bytes[first + index];
        bytes[first + index] = 0;
      }
    } else {
      // The constructor is faster than `subarray`, which first looks for a subclass.
      target.set(new Uint8Array(bytes.buffer, bytes.byteOffset + first, count), start);
      bytes.fill(0, first, first + count);
    }
    return start + count;
  }

  claim(byteCount: number): number {
    if (this.end - this.next < byteCount) this.runOut(byteCount);
    const at = this.next;
    this.next = at + byteCount;
    return at;
  }

  wordAt(at: number): number {
    const word = this.view.getInt32(at, true);
    if (this.isSecret === true) this.view.setInt32(at, 0, true);
    return word;
  }

  lend(run: Run, bytesEach: number, from: number, to: number): number {
    const at = this.next;
    const count = Math.min(to - from, Math.floor((this.end - at) / bytesEach));
    if (count <= 0) return from;
    this.next = at + count * bytesEach;
    const reached = run(this.view, at, from, from + count);
    const unused = at + (reached - from) * bytesEach;
    if (this.isSecret) this.#bytes.fill(0, at, unused);
    this.next = unused;
    return reached;
  }

  /** Makes `byteCount` bytes available, or throws. */
  protected runOut(byteCount: number): void {
    throw new NeurandError('INTERNAL', `the pool has fewer than ${byteCount} bytes`);
  }

  #hold(bytes: Uint8Array, byteCount: number): void {
    const view = bytes.buffer === this.view.buffer ? this.view : new DataView(bytes.buffer, bytes.byteOffset);
    this.discard();
    this.end = 0;
    this.next = 0;
    this.#bytes = bytes;
    this.view = view;
    this.end = byteCount;
  }
}
