// A network's blocks in the orders that programs with many streams, seeks or seeds meet them. Each stream is endless,
// and each chunk may overwrite the one before.
import { ByteReader } from '../../src/generator/byte-reader.ts';
import { chunksOf } from '../../src/generator/chunks.ts';
import { seedKey, spawnKey } from '../../src/generator/keys.ts';
import type { Keystream, Network } from '../../src/generator/network.ts';

export const BLOCK_BYTES = 16;
/** A stream of 2^64 bytes reaches no higher counter. */
export const COUNTER_BITS = 60;

const BLOCK_WORDS: number = BLOCK_BYTES / 4;
const SPAWNED_STREAMS = 256;
const RUN_BLOCKS = 4096;
/** Each lane is read this many blocks at a time, since reading single blocks is a hundred times slower. */
const TILE_BLOCKS = 128;

export type BlockStream = (network: Network, seed: string) => Iterable<Uint8Array>;

const keyOf = (seed: string | number): Uint8Array => seedKey(Buffer.from(String(seed)));
const offsetOf = (counter: bigint): bigint => counter * BigInt(BLOCK_BYTES);

/** The first block of every lane, then the second of every lane, and so on. */
function* interleave(
  lanes: number,
  read: (lane: number, block: bigint, target: Uint8Array) => void,
): Generator<Uint8Array> {
  const row = new Int32Array(TILE_BLOCKS * BLOCK_WORDS);
  const rowBytes = new Uint8Array(row.buffer);
  const tile = new Int32Array(lanes * row.length);
  for (let block = 0n; ; block += BigInt(TILE_BLOCKS)) {
    for (let lane = 0; lane < lanes; lane++) {
      read(lane, block, rowBytes);
      for (let from = 0, to = lane * BLOCK_WORDS; from < row.length; to += lanes * BLOCK_WORDS) {
        for (let word = 0; word < BLOCK_WORDS; word++) tile[to + word] = row[from++];
      }
    }
    yield new Uint8Array(tile.buffer);
  }
}

function spawned(network: Network, seed: string): Iterable<Uint8Array> {
  const children: Keystream[] = Array.from({ length: SPAWNED_STREAMS }, (_, label) =>
    network(spawnKey(keyOf(seed), Buffer.from(String(label)))),
  );
  return interleave(children.length, (child, block, target) => children[child](offsetOf(block), target));
}

/** Each run starts one counter after the last. When that would repeat a block, it skips all that have been read. */
export function stridedCounter(stride: bigint, run: bigint, place: number): bigint {
  return (run % stride) + stride * ((run / stride) * BigInt(RUN_BLOCKS) + BigInt(place));
}

function strided(stride: bigint): BlockStream {
  return (network, seed) => {
    const keystream = network(keyOf(seed));
    return interleave(RUN_BLOCKS, (place, run, target) =>
      keystream(offsetOf(stridedCounter(stride, run, place)), target),
    );
  };
}

/** Counts up from `firstSeed`. */
function* firstBlocks(network: Network, firstSeed: string): Generator<Uint8Array> {
  if (!/^\d+$/.test(firstSeed)) throw new Error('the first of a run of seeds must be a whole number');
  const chunk = new Uint8Array(RUN_BLOCKS * BLOCK_BYTES);
  for (let seed = Number(firstSeed); ; yield chunk) {
    for (let at = 0; at < chunk.length; at += BLOCK_BYTES)
      network(keyOf(seed++))(0n, chunk.subarray(at, at + BLOCK_BYTES));
  }
}

export const BLOCK_STREAMS: Record<string, BlockStream> = {
  plain: (network, seed) => chunksOf(new ByteReader(network(keyOf(seed)))),
  spawned,
  'stride-16': strided(2n ** 16n),
  'stride-32': strided(2n ** 32n),
  'stride-48': strided(2n ** 48n),
  seeds: firstBlocks,
};
