// A step writes one 3 x 3 cell of the 30 x 30 image, so it changes only a few pixels of each convolution: the same
// few in every episode. The plan lists them. The kernel and the trainer both follow it, for a tenth of the work.
//
// Each value that a layer's pixel takes during an episode is a version, numbered from 1 in the order of making.
// Version 0 is zero: padding, or a pixel that is still blank. The image's own versions are the features, in order.
import { range } from '../../../math/numbers.ts';
import { CONVOLUTIONS, FEATURES, STEPS, TAPS } from './layout.ts';

const CELL_SIDE = 3;
const CELLS_IN_ROW = 10;
const FILTER_SIDE = 3;
const STRIDE = 2;
const PADDING = -1;

export interface ConvolutionPlan {
  /** For each version that this layer makes, the input's version under each tap of the filter. */
  sources: number[];
  /** How many versions it has made before each step, and after the last. */
  starts: number[];
}

/** Cells are piled in rows. The ninth pixel of each stays zero. */
function pixelsOfCell(step: number): number[] {
  const top = CELL_SIDE * Math.floor(step / CELLS_IN_ROW);
  const left = CELL_SIDE * (step % CELLS_IN_ROW);
  return range(FEATURES).map(
    (feature) => (top + Math.floor(feature / CELL_SIDE)) * CELL_SIDE * CELLS_IN_ROW + left + (feature % CELL_SIDE),
  );
}

/** The input pixels under each output pixel, with TensorFlow's "same" padding. */
function patchesOf(side: number): number[][] {
  const outputSide = Math.ceil(side / STRIDE);
  const margin = side % STRIDE;
  return range(outputSide ** 2).map((pixel) =>
    range(TAPS).map((tap) => {
      const row = STRIDE * Math.floor(pixel / outputSide) - margin + Math.floor(tap / FILTER_SIDE);
      const column = STRIDE * (pixel % outputSide) - margin + (tap % FILTER_SIDE);
      return Math.min(row, column) >= 0 && Math.max(row, column) < side ? row * side + column : PADDING;
    }),
  );
}

function makePlan(): ConvolutionPlan[] {
  let side = CELL_SIDE * CELLS_IN_ROW;
  let changesByStep = range(STEPS).map(pixelsOfCell);
  return range(CONVOLUTIONS).map(() => {
    const patches = patchesOf(side);
    const readers = range(side ** 2).map((): number[] => []);
    for (const [reader, patch] of patches.entries()) for (const pixel of patch) readers[pixel]?.push(reader);

    const plan: ConvolutionPlan = { sources: [], starts: [0] };
    const latestVersions: Map<number, number> = new Map();
    let version = 0;
    changesByStep = changesByStep.map((changes) => {
      for (const pixel of changes) latestVersions.set(pixel, ++version);
      const stale = [...new Set(changes.flatMap((pixel) => readers[pixel]))];
      for (const reader of stale) plan.sources.push(...patches[reader].map((pixel) => latestVersions.get(pixel) ?? 0));
      plan.starts.push(plan.sources.length / TAPS);
      return stale;
    });
    side = Math.ceil(side / STRIDE);
    return plan;
  });
}

let sharedPlan: ConvolutionPlan[] | undefined;

/** One for each convolution. The last has one pixel, and so one version a step. */
export function imagePlan(): ConvolutionPlan[] {
  sharedPlan ??= makePlan();
  return sharedPlan;
}
