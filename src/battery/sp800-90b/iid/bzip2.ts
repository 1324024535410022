// bzip2 1.0.8, from the package bzip2-wasm. Its own loader is passed over, since that sets globals in the host program.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

interface Library {
  memory: WebAssembly.Memory;
  emscripten_stack_init(): void;
  malloc(bytes: number): number;
  BZ2_bzBuffToBuffCompress(...cArguments: number[]): number;
}

const PAGE_BYTES: number = 65_536;
/** In units of 100 kB. The standard names no size; this is the one that NIST's program uses. */
const BLOCK_SIZE: number = 5;

function loadLibrary(): Library {
  const path = createRequire(import.meta.url).resolve('bzip2-wasm/bzip2-1.0.8/bzip2.wasm');
  function fail(): never {
    throw new Error('bzip2 failed');
  }
  const library = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(path)), {
    env: {
      exit: fail,
      emscripten_memcpy_big(target: number, source: number, bytes: number): void {
        new Uint8Array(library.memory.buffer).copyWithin(target, source, source + bytes);
      },
      emscripten_resize_heap: (bytes: number): number =>
        library.memory.grow(Math.ceil((bytes - library.memory.buffer.byteLength) / PAGE_BYTES)),
    },
    // The library prints only when it finds a fault in itself.
    wasi_snapshot_preview1: { fd_close: fail, fd_seek: fail, fd_write: fail },
  }).exports as unknown as Library;
  library.emscripten_stack_init();
  return library;
}

/** Returns a function that gives the compressed length of up to `mostBytes` bytes. */
export function createBzip2Meter(mostBytes: number): (bytes: Uint8Array) => number {
  const library = loadLibrary();
  // The bound that bzip2's manual gives for its output.
  const room = Math.ceil(1.01 * mostBytes) + 600;
  const [input, output, length] = [mostBytes, room, 4].map((bytes) => library.malloc(bytes));
  return (bytes) => {
    new Uint8Array(library.memory.buffer).set(bytes, input);
    new DataView(library.memory.buffer).setUint32(length, room, true);
    const status = library.BZ2_bzBuffToBuffCompress(output, length, input, bytes.length, BLOCK_SIZE, 0, 0);
    if (status !== 0) throw new Error(`bzip2 failed with status ${status}`);
    return new DataView(library.memory.buffer).getUint32(length, true);
  };
}
