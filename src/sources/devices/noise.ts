// What the simulated devices share: physical noise, and an analogue-to-digital converter.
import { normalCdf } from '../../math/statistics.ts';
import { csprng, oneAtATime } from '../classic/csprng.ts';

const QUANTILE_COUNT = 1 << 16;
let quantiles: Float32Array | undefined;

/** Newton's method, started from the neighbouring quantile and working out from the median. */
function normalQuantiles(): Float32Array {
  const table = new Float32Array(QUANTILE_COUNT);
  let z = 0;
  for (let index = QUANTILE_COUNT / 2; index < QUANTILE_COUNT; index++) {
    for (let step = 0; step < 3; step++) {
      z += ((index + 0.5) / QUANTILE_COUNT - normalCdf(z)) * Math.sqrt(2 * Math.PI) * Math.exp((z * z) / 2);
    }
    table[index] = z;
    table[QUANTILE_COUNT - 1 - index] = -z;
  }
  return table;
}

/**
 * Standard normal noise, looked up from 16 bits of a cipher: a bank of rings needs hundreds of draws for each bit.
 * Whatever a predictor finds in a device therefore comes from the simulated physics.
 */
export function gaussianNoise(seed: string): () => number {
  quantiles ??= normalQuantiles();
  const table = quantiles;
  const read = csprng(seed);
  const nextIndex = oneAtATime((byteCount) => new Uint16Array(read(byteCount).buffer));
  return () => table[nextIndex()];
}

/** The offset-binary code of a signal whose full scale is -1 to 1. It clips, as a converter does. */
export function digitize(signal: number, bits: number): number {
  return Math.max(0, Math.min(2 ** bits - 1, Math.floor((signal + 1) * 2 ** (bits - 1))));
}
