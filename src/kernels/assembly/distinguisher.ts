// The distinguisher's network: it scores a pair of blocks by how much more like the generator's it looks than a random
// pair. Its inputs are waves over bytes of the pair's difference. They feed one layer of rectified units, and also skip it.

export const WAVE_COUNT: usize = 16;
export const HIDDEN: usize = 16;
const INPUTS: usize = 2 * WAVE_COUNT;
const INPUT_BYTES: usize = 4 * INPUTS;
const HIDDEN_BYTES: usize = 4 * HIDDEN;
export const BATCH_BYTES = 16 * 1024;

/** The pairs' first blocks, their second blocks, and a random stand-in for each second block. */
export const BLOCKS = memory.data(3 * BATCH_BYTES, 16);
/** Where each wave reads: a byte of the difference by subtraction, or from 16 up, of that by XOR. */
export const PLACES = memory.data(<i32>WAVE_COUNT, 16);
/** For each wave and each value of its byte, a cosine and a sine. */
export const WAVES = memory.data(<i32>WAVE_COUNT * 256 * 8, 16);
export const SKIP_WEIGHTS = memory.data(<i32>INPUT_BYTES, 16);
/** A row for each input. */
export const HIDDEN_WEIGHTS = memory.data(<i32>(INPUTS * HIDDEN_BYTES), 16);
export const OUTPUT_WEIGHTS = memory.data(<i32>HIDDEN_BYTES, 16);

const DIFFERENCES = memory.data(32, 16);
/** The inputs and then the hidden units, for the real pair and for the one with the stand-in. */
const REAL = memory.data(<i32>(INPUT_BYTES + HIDDEN_BYTES), 16);
const CONTROL = memory.data(<i32>(INPUT_BYTES + HIDDEN_BYTES), 16);

function addProduct(sum: v128, x: v128, y: v128): v128 {
  return f32x4.add(sum, f32x4.mul(x, y));
}

function readInputs(first: v128, second: v128, inputs: usize): void {
  v128.store(DIFFERENCES, i8x16.sub(second, first));
  v128.store(DIFFERENCES, v128.xor(second, first), 16);
  for (let wave: usize = 0; wave < WAVE_COUNT; wave++) {
    const value = <usize>load<u8>(DIFFERENCES + load<u8>(PLACES + wave));
    store<u64>(inputs + 8 * wave, load<u64>(WAVES + 8 * (256 * wave + value)));
  }
}

/** Also leaves the hidden units after the inputs. */
function score(inputs: usize): f32 {
  const zero = f32x4.splat(0);
  let h0 = zero;
  let h1 = zero;
  let h2 = zero;
  let h3 = zero;
  for (let at: usize = 0, row = HIDDEN_WEIGHTS; at < INPUT_BYTES; at += 4, row += HIDDEN_BYTES) {
    const input = v128.load32_splat(inputs + at);
    h0 = addProduct(h0, input, v128.load(row));
    h1 = addProduct(h1, input, v128.load(row, 16));
    h2 = addProduct(h2, input, v128.load(row, 32));
    h3 = addProduct(h3, input, v128.load(row, 48));
  }
  v128.store(inputs, f32x4.pmax(h0, zero), INPUT_BYTES);
  v128.store(inputs, f32x4.pmax(h1, zero), INPUT_BYTES + 16);
  v128.store(inputs, f32x4.pmax(h2, zero), INPUT_BYTES + 32);
  v128.store(inputs, f32x4.pmax(h3, zero), INPUT_BYTES + 48);
  let sum = zero;
  for (let at: usize = 0; at < INPUT_BYTES; at += 16) {
    sum = addProduct(sum, v128.load(inputs + at), v128.load(SKIP_WEIGHTS + at));
  }
  for (let at: usize = 0; at < HIDDEN_BYTES; at += 16) {
    sum = addProduct(sum, v128.load(inputs + at, INPUT_BYTES), v128.load(OUTPUT_WEIGHTS + at));
  }
  const low = f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
  return low + f32x4.extract_lane(sum, 2) + f32x4.extract_lane(sum, 3);
}

/** Steps four output weights, and returns the step of their hidden units' sums. */
function stepOutputs(inputs: usize, at: usize, step: v128): v128 {
  const hidden = v128.load(inputs + at, INPUT_BYTES);
  const weights = v128.load(OUTPUT_WEIGHTS + at);
  v128.store(OUTPUT_WEIGHTS + at, addProduct(weights, step, hidden));
  return v128.and(f32x4.mul(step, weights), f32x4.gt(hidden, f32x4.splat(0)));
}

/** Moves every weight along the gradient of the score that `score` last gave to `inputs`. */
function raiseScore(inputs: usize, size: f32): void {
  const step = f32x4.splat(size);
  const s0 = stepOutputs(inputs, 0, step);
  const s1 = stepOutputs(inputs, 16, step);
  const s2 = stepOutputs(inputs, 32, step);
  const s3 = stepOutputs(inputs, 48, step);
  for (let at: usize = 0, row = HIDDEN_WEIGHTS; at < INPUT_BYTES; at += 4, row += HIDDEN_BYTES) {
    const input = v128.load32_splat(inputs + at);
    v128.store(row, addProduct(v128.load(row), input, s0));
    v128.store(row, addProduct(v128.load(row, 16), input, s1), 16);
    v128.store(row, addProduct(v128.load(row, 32), input, s2), 32);
    v128.store(row, addProduct(v128.load(row, 48), input, s3), 48);
  }
  for (let at: usize = 0; at < INPUT_BYTES; at += 16) {
    v128.store(SKIP_WEIGHTS + at, addProduct(v128.load(SKIP_WEIGHTS + at), step, v128.load(inputs + at)));
  }
}

/**
 * For each pair in turn: bets on which of the second block and its stand-in is real, and only then learns from the
 * answer. Returns log2 of the wealth. If the two are alike random, each bet is fair whatever the weights.
 */
export function betAndLearn(rate: f32): f64 {
  let bits: f64 = 0;
  // Logarithms are slow, and a product of 32 bets, each within 2^-30 of zero at worst, still fits a double.
  let wealth: f64 = 1;
  for (let at = BLOCKS; at < BLOCKS + BATCH_BYTES; at += 16) {
    readInputs(v128.load(at), v128.load(at, BATCH_BYTES), REAL);
    readInputs(v128.load(at), v128.load(at, 2 * BATCH_BYTES), CONTROL);
    const lead = max<f32>(-20, min<f32>(20, score(REAL) - score(CONTROL)));
    const chance = 1 / (1 + Math.exp(-lead));
    wealth *= 2 * chance;
    raiseScore(REAL, rate * <f32>(1 - chance));
    raiseScore(CONTROL, -rate * <f32>(1 - chance));
    if ((at - BLOCKS) % (32 * 16) !== 31 * 16) continue;
    bits += Math.log2(wealth);
    wealth = 1;
  }
  return bits;
}
