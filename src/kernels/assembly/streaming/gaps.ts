// Both loops read 16-bit words, and fill a table of f64: hits for each bin, and then the hits that chance would give.
import { addTo, addToReal } from './memory';

const VALUES: u32 = 65536;

/**
 * Each word waits for its next equal, and at every step of its wait has one chance in 65,536 of meeting it.
 * Fills two tables end to end: `fineBins` bins of one gap each from 1 up, and `coarseBins` of `coarseWidth` gaps each.
 * `scratch` is zeroed, and holds 65,536 + 2 * (coarseBins * coarseWidth + 2) u32.
 */
export function countGaps(
  source: usize,
  words: u32,
  fineBins: u32,
  coarseBins: u32,
  coarseWidth: u32,
  scratch: usize,
  table: usize,
): void {
  const beyond = coarseBins * coarseWidth + 1;
  const lastSeen = scratch;
  const ended = lastSeen + 4 * VALUES;
  const open = ended + 4 * (beyond + 1);
  // Time starts late, so that a first appearance looks like a gap beyond the bins, and needs no branch.
  let time = beyond;
  for (const end = source + 2 * words; source < end; source += 2, time++) {
    const slot = lastSeen + 4 * <u32>load<u16>(source);
    addTo(ended, min(time - load<u32>(slot), beyond));
    store<u32>(slot, time);
  }
  let waiting = load<u32>(ended + 4 * beyond);
  for (let value: u32 = 0; value < VALUES; value++) {
    const seenAt = load<u32>(lastSeen + 4 * value);
    if (seenAt === 0) continue;
    addTo(open, min(time - 1 - seenAt, beyond));
    waiting--;
  }
  waiting += load<u32>(open + 4 * beyond);
  for (let gap = min(beyond - 1, words); gap > 0; gap--) {
    const hits = load<u32>(ended + 4 * gap);
    waiting += hits + load<u32>(open + 4 * gap);
    const coarse = 2 * fineBins + (gap - 1) / coarseWidth;
    addToReal(table, coarse, hits);
    addToReal(table, coarse + coarseBins, <f64>waiting / VALUES);
    if (gap > fineBins) continue;
    addToReal(table, gap - 1, hits);
    addToReal(table, gap - 1 + fineBins, <f64>waiting / VALUES);
  }
}

/** By distance from the last zero word, from 1 to `bins`: whether a word has come since then. `lastSeen` is 65,536 zeroed u32. */
export function countRepeatsSinceZero(source: usize, words: u32, bins: u32, lastSeen: usize, table: usize): void {
  let zeroAt: u32 = 0;
  let distinct: u32 = 0;
  for (let time: u32 = 1; time <= words; time++, source += 2) {
    const word = <u32>load<u16>(source);
    const bin = time - zeroAt - 1;
    if (zeroAt > 0 && bin < bins) {
      const isRepeat = <u32>(load<u32>(lastSeen + 4 * word) >= zeroAt);
      addToReal(table, bin, isRepeat);
      addToReal(table, bins + bin, <f64>distinct / VALUES);
      distinct += 1 - isRepeat;
    }
    store<u32>(lastSeen + 4 * word, time);
    if (word !== 0) continue;
    zeroAt = time;
    distinct = 1;
  }
}
