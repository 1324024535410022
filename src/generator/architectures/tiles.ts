import type { Keystream } from '../network.ts';

/** A kernel that makes a stream one tile at a time. */
export interface TileKernel {
  /** The kernel's own memory for a tile. */
  tile: Uint8Array;
  /** Writes the bytes from `from` up to `to` of tile number `tile`, at those places in that memory. */
  generate(layers: number, tile: number, from: number, to: number): void;
}

/** One kernel serves every stream, so `load` gives it this stream's weights and key before each read. */
export function tiledKeystream(kernel: TileKernel, layers: number, load: () => void): Keystream {
  const tileBytes = BigInt(kernel.tile.length);
  return (offset, target) => {
    load();
    let tile = Number(offset / tileBytes);
    for (let done = 0, from = Number(offset % tileBytes); done < target.length; from = 0) {
      const to = Math.min(kernel.tile.length, from + target.length - done);
      kernel.generate(layers, tile++, from, to);
      target.set(kernel.tile.subarray(from, to), done);
      done += to - from;
    }
  };
}
