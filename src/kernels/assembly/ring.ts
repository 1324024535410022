// The ring network of docs/models.md. A vector is one block: four 32-bit units. Eight blocks go through the layers
// together, which keeps the multipliers busy and every block in a register.

const BLOCK = 16;
const GROUP = 8 * BLOCK;
const MAX_LAYERS = 32;
/** Layers between a tile's number and its biases, whatever the network's depth. */
const BIAS_LAYERS = 24;

export const TILE_BYTES = 16 * 1024;
export const TILE = memory.data(TILE_BYTES, 64);
export const WEIGHTS = memory.data(MAX_LAYERS * BLOCK, 16);
export const KEY = memory.data(4 * BLOCK, 16);
/** The tile's eight biases. */
const BIASES = memory.data(GROUP, 16);

/**
 * A product's top byte depends on the whole unit, and its bottom byte on little. So each unit's bytes are dealt to the four
 * units in reverse, the top one to the bottom. V8 keeps a swizzle's pattern in a register, but would rebuild a shuffle's.
 */
function layer(x: v128, weights: v128, bias: v128): v128 {
  const dealt = i8x16.swizzle(i32x4.mul(x, weights), i8x16(3, 6, 9, 12, 7, 10, 13, 0, 11, 14, 1, 4, 15, 2, 5, 8));
  return v128.xor(dealt, bias);
}

/** Writes 8 blocks, whose inputs start at `first` and rise by `step`. Weights and biases are each used in a cycle. */
function runGroup(
  target: usize,
  first: v128,
  step: v128,
  depth: usize,
  layers: usize,
  biases: usize,
  biasCount: usize,
): void {
  let x0 = first;
  let x1 = i32x4.add(x0, step);
  let x2 = i32x4.add(x1, step);
  let x3 = i32x4.add(x2, step);
  let x4 = i32x4.add(x3, step);
  let x5 = i32x4.add(x4, step);
  let x6 = i32x4.add(x5, step);
  let x7 = i32x4.add(x6, step);
  for (let index: usize = 0, row: usize = 0; index < depth; index++) {
    const weights = v128.load(WEIGHTS + row * BLOCK);
    const bias = v128.load(biases + (index & (biasCount - 1)) * BLOCK);
    x0 = inline.always(layer(x0, weights, bias));
    x1 = inline.always(layer(x1, weights, bias));
    x2 = inline.always(layer(x2, weights, bias));
    x3 = inline.always(layer(x3, weights, bias));
    x4 = inline.always(layer(x4, weights, bias));
    x5 = inline.always(layer(x5, weights, bias));
    x6 = inline.always(layer(x6, weights, bias));
    x7 = inline.always(layer(x7, weights, bias));
    row = row + 1 === layers ? 0 : row + 1;
  }
  v128.store(target, x0);
  v128.store(target, x1, 16);
  v128.store(target, x2, 32);
  v128.store(target, x3, 48);
  v128.store(target, x4, 64);
  v128.store(target, x5, 80);
  v128.store(target, x6, 96);
  v128.store(target, x7, 112);
}

/** Writes the bytes from `from` up to `to` of a stream's tile number `tile`, at those places in TILE. */
export function generate(layers: usize, tile: f64, from: usize, to: usize): void {
  const number = i64x2.replace_lane(i64x2.splat(0), 0, <u64>tile);
  inline.always(runGroup(BIASES, number, i32x4(0, 0, 1, 0), BIAS_LAYERS, layers, KEY, 4));
  const origin = v128.load(BIASES, 7 * BLOCK);
  const step = i32x4.splat(1);
  for (let at = from & ~(GROUP - 1); at < to; at += GROUP) {
    const first = i32x4.add(origin, i32x4.splat(<i32>(at / BLOCK)));
    inline.always(runGroup(TILE + at, first, step, layers, layers, BIASES, 8));
  }
}
