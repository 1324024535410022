// One fault of each kind that the sandbox must see.
import { NeurandError } from '../../../dist/src/core/error.js';

const FAULTS = {
  none: () => 1,
  refusal: () => Promise.reject(new NeurandError('INVALID_INPUT', 'line 1 is empty')),
  typeError: () => null.length,
  disguise: () => Promise.reject(new NeurandError('INVALID_INPUT', `line ${undefined} is empty`)),
  internal: () => Promise.reject(new NeurandError('INTERNAL', 'the server failed')),
  // A module whose start function is `unreachable`.
  trap: () => WebAssembly.instantiate(Buffer.from('0061736d01000000010401600000030201000801000a05010300000b', 'hex')),
  crash: () => new Promise(() => setImmediate(() => null.length)),
  hang() {
    for (;;);
  },
  slow() {
    for (const start = process.cpuUsage(); process.cpuUsage(start).user < 30_000; );
  },
  heap() {
    for (const kept = []; ; ) kept.push(Array(2 ** 22).fill(0.5));
  },
  buffer: () => new Uint8Array(2 ** 30).length,
  wasmMemory: () => new WebAssembly.Memory({ initial: 1 }).grow(2 ** 14),
};

export const plant = (name) => FAULTS[name]();
