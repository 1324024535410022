// What the distinguisher needs to know of each architecture: how its counter enters, and which differences to try.
import { couplingNetwork, LAYER_WEIGHTS, UNITS } from '../generator/architectures/coupling.ts';
import { RING_UNITS, ringNetwork, TILE_COUNTER_BITS } from '../generator/architectures/ring.ts';
import type { Network } from '../generator/network.ts';
import { range } from '../math/numbers.ts';

/** What is added to the first block's input to give the second's. */
export interface Difference {
  /** To each digit of the counter, with no carry between digits. */
  counter: number[];
  /** To the key's first 16-bit words. Keys are hashes, so only a study of the bare network can choose this. */
  key?: number[];
}

export interface Target {
  network: Network;
  /** The width of each digit that the first layer reads, the lowest first. */
  digitBits: number[];
  differences: Difference[];
  /** Set if the last step XORs in a secret, which leaves subtraction nothing to see that XOR does not. */
  endsInXor?: boolean;
}

/** Every list of four from -1, 0 and 1, but for zero and for each one's negative. */
export const SMALL_STEPS: number[][] = range(81)
  .slice(41)
  .map((code) => range(4).map((place) => (Math.floor(code / 3 ** place) % 3) - 1));

const toInt16 = (value: number): number => (value << 16) >> 16;

/** The `d` with `matrix` d = `sums`, mod 2^16, found a bit at a time. Undefined if some bit has no solution. */
function solve(matrix: Int16Array, sums: number[]): number[] | undefined {
  let found: number[] | undefined = [0, 0, 0, 0];
  const error = (d: number[], row: number): number =>
    d.reduce((total, digit, column) => total + Math.imul(digit, matrix[UNITS * row + column]), -sums[row]);
  for (let bit = 0; found && bit < 16; bit++) {
    const lower: number[] = found;
    found = range(2 ** UNITS)
      .map((choice) => lower.map((digit, unit) => digit | (((choice >> unit) & 1) << bit)))
      .find((d) => range(UNITS).every((row) => (error(d, row) & ((2 << bit) - 1)) === 0));
  }
  return found?.map(toInt16);
}

/** The gate often rounds a small change of its sums away, so most of these are the differences that cause one. */
export function couplingTarget(weights: Int16Array, layers: number): Target {
  const solved = SMALL_STEPS.map((sums) => solve(weights, sums)).filter((counter) => counter !== undefined);
  const single = range(UNITS).flatMap((unit) => [1, 2 ** 14].map((step) => [0, 0, 0, 0].with(unit, step)));
  return {
    network: couplingNetwork(weights.subarray(0, layers * LAYER_WEIGHTS)),
    // Streams stop at counter 2^60. The kernel counts to 2^63, and the attack is granted all of that.
    digitBits: [16, 16, 16, 15],
    differences: [...solved, ...single].map((counter) => ({ counter })),
  };
}

/** Blocks of one tile share their biases, so each difference that leaves a tile 16 pairs is tried, and each bit above. */
const RING_DIFFERENCES: Difference[] = [
  ...range(2 ** TILE_COUNTER_BITS - 16).map((step) => ({ counter: [step + 1, 0] })),
  ...range(48).map((bit) => ({ counter: [0, 2 ** bit] })),
];

export function ringTarget(weights: Int32Array, layers: number): Target {
  return {
    network: ringNetwork(weights.subarray(0, layers * RING_UNITS)),
    digitBits: [TILE_COUNTER_BITS, 50],
    differences: RING_DIFFERENCES,
    endsInXor: true,
  };
}
