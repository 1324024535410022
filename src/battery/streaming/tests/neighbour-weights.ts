// Weights of neighbouring bytes. A byte's weight is its count of ones. Rotating, shifting and adding keep a trace of
// it, so a generator that mixes too little lets the last few weights hint at the next.
import { range } from '../../../math/numbers.ts';
import { judgeWindows } from '../bounds/windows.ts';
import { copyIn, countCells, kernel } from '../kernel.ts';
import { KiB, lasting, type Probe, type StreamingTest, summed } from '../probe.ts';
import { MAIN_VIEWS, STREAM, type View } from '../views.ts';

/** A symbol and the 8 before it. */
const WINDOW_BYTES = 9;

function weightOf(byte: number): number {
  return byte.toString(2).replaceAll('0', '').length;
}

/**
 * Bytes in order of weight, cut into four equal parts. A symbol's high bit says whether the byte is heavy, and its
 * low bit whether it is far from the middle.
 */
const SYMBOLS: Uint8Array = new Uint8Array(256);
for (const [place, byte] of range(256)
  .sort((a, b) => weightOf(a) - weightOf(b))
  .entries()) {
  SYMBOLS[byte] = [1, 0, 2, 3][place >> 6];
}

function probe(view: View): Probe<Uint32Array> {
  return {
    view,
    schedule: lasting(view),
    count: ({ address, bytes }) =>
      countCells(4 ** WINDOW_BYTES, (counters) =>
        kernel.countSymbolWindows(address, bytes, copyIn(SYMBOLS), WINDOW_BYTES, counters),
      ),
    startTally: summed((counts) =>
      judgeWindows(counts, { base: 2, symbols: 4, subject: "the bits that class each byte's count of ones" }),
    ),
  };
}

export const neighbourWeights: StreamingTest = {
  name: 'Neighbouring weights',
  cause: 'the counts of ones in neighbouring bytes depend on each other',
  bytesNeeded: 4 * KiB,
  probes: () => [STREAM, ...MAIN_VIEWS].map(probe),
};
