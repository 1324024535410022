// The Fisher-Yates shuffle, on four xoshiro128++ generators that run side by side.

/** The generators' state, 64 bytes. The caller fills it once. */
export const SEED: usize = memory.data(64, 16);

const BATCH: i32 = 1024;
/** For each step of a batch, a random word times the number of places left: the high halves, and the low. */
const PLACES: usize = memory.data(4 * BATCH, 16);
const FRACTIONS: usize = memory.data(4 * BATCH, 16);

function rotateLeft(words: v128, bits: i32): v128 {
  return v128.or(i32x4.shl(words, bits), i32x4.shr_u(words, 32 - bits));
}

/** Draws for `steps` steps, of which the first has `remaining` places to choose from. */
function drawPlaces(remaining: i32, steps: i32): void {
  let a = v128.load(SEED);
  let b = v128.load(SEED, 16);
  let c = v128.load(SEED, 32);
  let d = v128.load(SEED, 48);
  let bounds = i32x4.sub(i32x4.splat(remaining), i32x4(0, 1, 2, 3));
  for (let step = 0; step < steps; step += 4) {
    const words = i32x4.add(inline.always(rotateLeft(i32x4.add(a, d), 7)), a);
    const shifted = i32x4.shl(b, 9);
    c = v128.xor(c, a);
    d = v128.xor(d, b);
    b = v128.xor(b, c);
    a = v128.xor(a, d);
    c = v128.xor(c, shifted);
    d = inline.always(rotateLeft(d, 11));

    const first = i64x2.extmul_low_i32x4_u(words, bounds);
    const second = i64x2.extmul_high_i32x4_u(words, bounds);
    v128.store(PLACES + 4 * step, i32x4.shuffle(first, second, 1, 3, 5, 7));
    v128.store(FRACTIONS + 4 * step, i32x4.shuffle(first, second, 0, 2, 4, 6));
    bounds = i32x4.sub(bounds, i32x4.splat(4));
  }
  v128.store(SEED, a);
  v128.store(SEED, b, 16);
  v128.store(SEED, c, 32);
  v128.store(SEED, d, 48);
}

/** Returns how many places are left after a batch. A draw that would be biased ends it early (Lemire's method). */
function swapBatch(samples: usize, places: u32): u32 {
  const steps = min<u32>(BATCH, places);
  drawPlaces(places, steps);
  let remaining = places;
  for (let offset: usize = 0; offset < 4 * steps; offset += 4) {
    const fraction = load<u32>(FRACTIONS + offset);
    if (fraction < remaining && fraction < (0 - remaining) % remaining) break;
    const chosen = samples + load<u32>(PLACES + offset);
    const last = samples + --remaining;
    const sample = load<u8>(chosen);
    store<u8>(chosen, load<u8>(last));
    store<u8>(last, sample);
  }
  return remaining;
}

export function shuffle(samples: usize, length: i32): void {
  for (let remaining: u32 = length; remaining > 1; ) remaining = swapBatch(samples, remaining);
}
