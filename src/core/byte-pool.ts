/** Up to this size V8 keeps a typed array on its heap, where a loop beats the view that a bulk copy needs. */
const SMALL_BYTES = 64;

const NO_BYTES: Uint8Array = new Uint8Array();
const NO_VIEW: DataView = new DataView(NO_BYTES.buffer);

/** Bytes waiting to be handed out, once: whatever is taken is wiped. */
export class BytePool {
  // Each field starts with a value of its kind, or else V8 checks its type at every use.
  #bytes: Uint8Array = NO_BYTES;
  protected view: DataView = NO_VIEW;
  protected next: number = 0;
  #end: number = 0;

  /** Takes over `bytes`. */
  constructor(bytes?: Uint8Array) {
    if (bytes) this.#hold(bytes);
    this.#end = this.#bytes.length;
  }

  get available(): number {
    return this.#end - this.next;
  }

  /** Adds `byteCount` bytes that `write` makes. Memory grows only as far as it is used. */
  append(byteCount: number, write: (target: Uint8Array) => void): void {
    const kept = this.available;
    const end = kept + byteCount;
    if (end > this.#bytes.length) {
      const larger = new Uint8Array(end);
      this.drainInto(larger, 0);
      this.#hold(larger);
    } else if (kept > 0) {
      this.#bytes.copyWithin(0, this.next, this.#end).fill(0, kept, this.#end);
    }
    this.next = 0;
    this.#end = kept;
    write(this.#bytes.subarray(kept, end));
    this.#end = end;
  }

  discard(): void {
    this.#bytes.fill(0, this.next, this.#end);
    this.next = this.#end;
  }

  /** Moves as much as it can to `target` from index `start`, and returns the index reached. */
  drainInto(target: Uint8Array, start: number): number {
    const bytes = this.#bytes;
    const first = this.next;
    const count = Math.min(target.length - start, this.#end - first);
    if (count <= SMALL_BYTES) {
      for (let index = 0; index < count; index++) {
        target[start + index] = bytes[first + index];
        bytes[first + index] = 0;
      }
    } else {
      target.set(new Uint8Array(bytes.buffer, bytes.byteOffset + first, count), start);
      bytes.fill(0, first, first + count);
    }
    this.next = first + count;
    return start + count;
  }

  #hold(bytes: Uint8Array): void {
    this.#bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }
}
