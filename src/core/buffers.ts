// Memory for results, and the callers' own memory that results are written to.
import { checkByteCount } from './arguments.ts';
import { invalidArgument } from './error.ts';

/** A `Buffer` where there is such a thing, and a `Uint8Array` in a browser. */
export type Bytes = typeof globalThis extends { Buffer: { allocUnsafeSlow(size: number): infer NodeBuffer } }
  ? NodeBuffer
  : Uint8Array<ArrayBuffer>;

const allocate = (globalThis.Buffer?.allocUnsafeSlow ?? ((count: number): Uint8Array => new Uint8Array(count))) as (
  count: number,
) => Bytes;

/** Never a slice of Node's shared pool, which would expose one result through another's `buffer`. */
export function allocateResult(count: number): Bytes {
  checkByteCount(count);
  return allocate(count);
}

export function ownCopy(bytes: Uint8Array): Bytes {
  const copy = allocateResult(bytes.length);
  copy.set(bytes);
  return copy;
}

/** A plain view of fixed length, so that no code of a caller's subclass runs while it is written to. */
export function toBytesView(target: ArrayBufferView): Uint8Array {
  if (!ArrayBuffer.isView(target)) throw invalidArgument('target', 'a typed array or a DataView');
  try {
    // A typed array whose memory is gone only looks empty, but its methods refuse it.
    if (target.byteLength === 0) (target as Uint8Array).keys?.();
    return new Uint8Array(target.buffer, target.byteOffset, target.byteLength);
  } catch (error) {
    throw error instanceof TypeError ? invalidArgument('target', 'over memory that is not detached or shrunk') : error;
  }
}
