// A browser's own SHA-512 is asynchronous, and `spawn` is not.
import { sha512 } from '@noble/hashes/sha2.js';

export const KEY_BYTES = 64;

function uint32Bytes(value: number): Uint8Array {
  return Uint8Array.of(value, value >>> 8, value >>> 16, value >>> 24);
}

/** SHA-512 of a purpose and its inputs. Each part follows its length, so no two lists hash the same bytes. */
function deriver(purpose: string): (...inputs: Uint8Array[]) => Uint8Array {
  const label = new TextEncoder().encode(`neurand/${purpose}`);
  return (...inputs) => {
    const hash = sha512.create();
    for (const part of [label, ...inputs]) hash.update(uint32Bytes(part.length)).update(part);
    return hash.digest();
  };
}

export const seedKey: (seed: Uint8Array) => Uint8Array = deriver('seed');
export const spawnKey: (parentKey: Uint8Array, label: Uint8Array) => Uint8Array = deriver('spawn');
export const auditKey: (label: Uint8Array) => Uint8Array = deriver('audit');
const laterKey: (key: Uint8Array, index: Uint8Array) => Uint8Array = deriver('expand');

/** At least `byteCount` bytes that begin with `key`, so a network's first layers do not depend on its depth. */
export function expandKey(key: Uint8Array, byteCount: number): Uint8Array {
  if (byteCount <= KEY_BYTES) return key;
  const expanded = new Uint8Array(Math.ceil(byteCount / KEY_BYTES) * KEY_BYTES);
  expanded.set(key);
  for (let index = 1; index * KEY_BYTES < byteCount; index++) {
    expanded.set(laterKey(key, uint32Bytes(index)), index * KEY_BYTES);
  }
  return expanded;
}
