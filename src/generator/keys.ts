import { sha512 } from '@noble/hashes/sha2.js';

export const KEY_BYTES = 64;

/** Node's SHA-512 is several times as fast. A browser's own is asynchronous, and `spawn` is not. */
const nodeHash = globalThis.process?.getBuiltinModule?.('node:crypto').hash;
const hash = (message: Uint8Array): Uint8Array => nodeHash?.('sha512', message, 'buffer') ?? sha512(message);

function uint32Bytes(value: number): Uint8Array {
  return new Uint8Array([value, value >>> 8, value >>> 16, value >>> 24]);
}

/** Shared, since fresh memory would cost more than the hash. */
let message: Uint8Array = new Uint8Array();

/** SHA-512 of a purpose and its inputs. Each part follows its length, so no two lists hash the same bytes. */
function deriver(purpose: string): (...inputs: Uint8Array[]) => Uint8Array {
  const label = new TextEncoder().encode(`neurand/${purpose}`);
  return (...inputs) => {
    const parts = [label, ...inputs];
    const length = parts.reduce((total, part) => total + 4 + part.length, 0);
    if (length > message.length) message = new Uint8Array(length);
    let at = 0;
    for (const part of parts) {
      message.set(uint32Bytes(part.length), at);
      message.set(part, at + 4);
      at += 4 + part.length;
    }
    return hash(message.subarray(0, length));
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
