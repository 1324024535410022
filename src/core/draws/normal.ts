// Marsaglia and Tsang's ziggurat (Journal of Statistical Software 5(8), 2000): 256 layers of equal area cover the
// curve exp(-x^2 / 2). No spare value is kept that would outlive a seek.
import { invalidArgument } from '../error.ts';
import { checkTwoArguments } from './extra-arguments.ts';
import { log } from './log.ts';
import { uniform } from './random.ts';
import type { WordSource } from './word-source.ts';

const LAYERS = 256;
/** The lowest layer is a rectangle up to this point, and the whole tail past it. */
const TAIL_START = 3.654152885361009;
const TAIL_HEIGHT = 0.0012602859304985975;
const LAYER_AREA = 0.004928673233974655;

/** Of each layer's lower side. The last entries are the curve's peak. */
const widths: Float64Array = new Float64Array(LAYERS + 1);
const heights: Float64Array = new Float64Array(LAYERS + 1).fill(1);
widths.set([LAYER_AREA / TAIL_HEIGHT, TAIL_START]);
heights.set([0, TAIL_HEIGHT]);
for (let layer = 2; layer < LAYERS; layer++) {
  heights[layer] = heights[layer - 1] + LAYER_AREA / widths[layer - 1];
  widths[layer] = Math.sqrt(-2 * log(heights[layer]));
}

function tail(source: WordSource): number {
  for (;;) {
    const excess = -log(1 - uniform(source)) / TAIL_START;
    if (-2 * log(1 - uniform(source)) > excess * excess) return TAIL_START + excess;
  }
}

/** For the 1.5% of points that lie past the end of the layer above. */
function settleOverhang(source: WordSource, layer: number, x: number): number {
  if (layer === 0) return Math.sign(x) * tail(source);
  const height = heights[layer] + uniform(source) * (heights[layer + 1] - heights[layer]);
  return x * x < -2 * log(height) ? x : standardNormal(source);
}

function standardNormal(source: WordSource): number {
  const at = source.claim(8);
  const word = source.wordAt(at);
  // The layer and the point take separate bits, or else they would be correlated.
  const layer = word & (LAYERS - 1);
  const x = ((word >> 10) * 2 ** -21 + (source.wordAt(at + 4) >>> 0) * 2 ** -53) * widths[layer];
  return Math.abs(x) < widths[layer + 1] ? x : settleOverhang(source, layer, x);
}

export function normal(source: WordSource, mean?: number, deviation?: number, extra?: unknown): number {
  checkTwoArguments('normal(mean, deviation)', mean, deviation, extra);
  return scaledNormal(source, mean, deviation);
}

function scaledNormal(source: WordSource, mean: number = 0, deviation: number = 1): number {
  if (!Number.isFinite(mean)) throw invalidArgument('mean', 'a finite number', mean);
  if (!Number.isFinite(deviation) || deviation < 0)
    throw invalidArgument('deviation', 'a finite number from 0', deviation);
  return mean + deviation * standardNormal(source);
}
