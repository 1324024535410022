// The hot loops of the streaming battery. They keep no state: the caller owns all memory from `firstFreeAddress` on.
// Some read or write up to 16 bytes past the end of an array, so the caller leaves room there.
export { findAnchors, findByteAnchors } from './streaming/anchors';
export { countCollisions } from './streaming/collisions';
export { finishCounting, startCounting } from './streaming/counters';
export { countSmallDifferences } from './streaming/differences';
export { countFloats, countWindows } from './streaming/frequencies';
export { countGaps, countRepeatsSinceZero } from './streaming/gaps';
export { addResiduePairs, blockResidues, countResidueWindows } from './streaming/mod3';
export { rankOfWindows } from './streaming/rank';
export { countEqualSpacings, joinPoints } from './streaming/spacings';
export { strongestParity, strongestTernarySum } from './streaming/spectra';
export { fillWords, packBits, pickBytes } from './streaming/views';
export {
  addScorePairs,
  blockScores,
  countHeavyWindows,
  countSignatures,
  countSymbolWindows,
  countWeights,
} from './streaming/weights';

export function firstFreeAddress(): usize {
  return __heap_base;
}
