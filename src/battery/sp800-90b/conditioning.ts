// Section 3.1.5: the entropy of a conditioning component's output.

/** All in bits. */
export interface ConditionerSizes {
  inputBits: number;
  outputBits: number;
  /** The narrowest state that the input passes through. */
  narrowestWidth: number;
}

/** SP 800-90C counts a vetted function's output as full entropy when this many more bits went in than came out. */
export const FULL_ENTROPY_MARGIN: number = 64;
/** A function that is not vetted is never credited with more than this share of its output. */
const MOST_UNVETTED_SHARE: number = 0.999;

/** log2(1 - 2^-bits) */
function logComplement(bits: number): number {
  return Math.log2(-Math.expm1(-bits * Math.LN2));
}

/** log2(2^a + 2^b) */
function logSum(a: number, b: number): number {
  return Math.max(a, b) + Math.log1p(2 ** -Math.abs(a - b)) / Math.LN2;
}

/** The standard's Output_Entropy (3.1.5.1.2), which is the entropy of a vetted function's output. Its powers of two overflow a double, so it works in logarithms. */
export function outputEntropy(
  { inputBits, outputBits, narrowestWidth }: ConditionerSizes,
  inputEntropy: number,
): number {
  const width = Math.min(outputBits, narrowestWidth, inputBits);
  // The chance of an output that an average number of the unlikely inputs lead to.
  const average = logComplement(inputEntropy) - logComplement(inputBits) - width;
  const withLikeliestInput = logSum(average, -inputEntropy);
  const mostCrowded = average + logSum(0, (Math.log2(2 * width * Math.LN2) + width - inputBits) / 2);
  return Math.max(0, -Math.max(withLikeliestInput, mostCrowded));
}

/** Section 3.1.5.2. `entropyPerBit` is the estimate for the function's own output. */
export function unvettedOutputEntropy(sizes: ConditionerSizes, inputEntropy: number, entropyPerBit: number): number {
  return Math.min(outputEntropy(sizes, inputEntropy), Math.min(MOST_UNVETTED_SHARE, entropyPerBit) * sizes.outputBits);
}

/** How many samples of this min-entropy a vetted function must take in for its output to have full entropy. */
export function samplesForFullEntropy(outputBits: number, minEntropy: number): number {
  return Math.ceil((outputBits + FULL_ENTROPY_MARGIN) / minEntropy);
}
