// Memory for results, in Node.
import { checkByteCount } from './arguments.ts';

/** Never a slice of Node's shared pool, which would expose one result through another's `buffer`. */
export function allocateResult(count: number): Buffer {
  checkByteCount(count);
  return Buffer.allocUnsafeSlow(count);
}

export function ownCopy(bytes: Uint8Array): Buffer {
  const copy = allocateResult(bytes.length);
  copy.set(bytes);
  return copy;
}
