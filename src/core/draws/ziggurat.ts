// Marsaglia and Tsang's ziggurat (Journal of Statistical Software 5(8), 2000): layers of equal area cover a falling
// curve. A draw picks a layer and a point along it, and most points lie under the layer above, so under the curve.
import { random } from './random.ts';
import type { WordSource } from './word-source.ts';

const LAYERS = 256;

/** A word's low bits pick the layer. The point takes other bits, or else the two would be correlated. */
const layerOf = (word: number): number => word & (LAYERS - 1);

export interface Ziggurat {
  widthOf(word: number): number;
  /** Whether `x` lies under the layer above. */
  isInside(word: number, x: number): boolean;
  /** For an `x` that does not: whether it stands for the tail. */
  isTail(word: number): boolean;
  /** For any other: draws a height within the layer, and says whether that point is under the curve. */
  isOverhangUnder(source: WordSource, word: number, x: number): boolean;
}

/** The lowest layer is a rectangle up to `tailStart`, where the curve has `tailHeight`, and the whole tail past it. */
export function buildZiggurat(
  tailStart: number,
  tailHeight: number,
  layerArea: number,
  widthAt: (height: number) => number,
): Ziggurat {
  // Of each layer's lower side. The last entries are the curve's peak.
  const widths = new Float64Array(LAYERS + 1);
  const heights = new Float64Array(LAYERS + 1).fill(1);
  widths.set([layerArea / tailHeight, tailStart]);
  heights.set([0, tailHeight]);
  for (let layer = 2; layer < LAYERS; layer++) {
    heights[layer] = heights[layer - 1] + layerArea / widths[layer - 1];
    widths[layer] = widthAt(heights[layer]);
  }

  const between = (sides: Float64Array, layer: number, rise: number): number =>
    sides[layer] + rise * (sides[layer + 1] - sides[layer]);
  // Within a layer the curve is nearly straight. It strays from its chord by less than this: twice as far as in the middle.
  const margins = new Float64Array(LAYERS).map(
    (_, layer) => 2 * Math.abs(widthAt(between(heights, layer, 0.5)) - between(widths, layer, 0.5)) + 1e-6,
  );

  return {
    widthOf: (word) => widths[layerOf(word)],
    isInside: (word, x) => x < widths[layerOf(word) + 1],
    isTail: (word) => layerOf(word) === 0,
    isOverhangUnder(source, word, x): boolean {
      const layer = layerOf(word);
      const rise = random(source);
      const pastChord = x - between(widths, layer, rise);
      return Math.abs(pastChord) > margins[layer] ? pastChord < 0 : x < widthAt(between(heights, layer, rise));
    },
  };
}
