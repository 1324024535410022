// Sections 5.1.7 and 5.1.8: the samples are cut into stretches that each end as soon as a value repeats.

/** For each value, the position at which it last came. */
const LAST_SEEN: usize = memory.data(4 * 256);

export let longestCollision: i32 = 0;

/** Returns the mean length of a stretch, and sets `longestCollision`. It has no branch to mispredict at each stretch. */
export function collide(samples: usize, length: i32): f64 {
  memory.fill(LAST_SEEN, 0xff, 4 * 256);
  let stretches = 0;
  let start = 0;
  let longest = 0;
  for (let next = 1; next <= length; next++) {
    const slot = LAST_SEEN + 4 * <usize>load<u8>(samples + next - 1);
    // All ones if the value has come before in this stretch.
    const repeats = (start - 1 - load<i32>(slot)) >> 31;
    store<i32>(slot, next - 1);
    const ended = (next - start) & repeats;
    if (ended > longest) longest = ended;
    start += ended;
    stretches -= repeats;
  }
  longestCollision = longest;
  return stretches === 0 ? 0 : <f64>start / stretches;
}
