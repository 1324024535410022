function countOnes(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** For each of `count` sequences of whole 32-bit words, the highest Pearson correlation of its bits with another's. */
export function highestCorrelations(bytes: Uint8Array, count: number): number[] {
  const words = new Int32Array(new Uint8Array(bytes).buffer);
  const length = words.length / count;
  const sharedOnes = (first: number, second: number): number => {
    let ones = 0;
    for (let at = 0; at < length; at++) ones += countOnes(words[first * length + at] & words[second * length + at]);
    return ones / (32 * length);
  };
  const means = Array.from({ length: count }, (_, sequence) => sharedOnes(sequence, sequence));
  const deviations = means.map((mean) => Math.sqrt(mean * (1 - mean)));
  const highest = means.map(() => -1);
  for (let first = 0; first < count; first++) {
    for (let second = 0; second < first; second++) {
      const covariance = sharedOnes(first, second) - means[first] * means[second];
      const correlation = covariance / (deviations[first] * deviations[second]);
      if (correlation > highest[first]) highest[first] = correlation;
      if (correlation > highest[second]) highest[second] = correlation;
    }
  }
  return highest;
}
