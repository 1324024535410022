// Frequencies of bit patterns, which may be too uneven or too even. Plain windows see every pattern of 16 bits.
// Float-shaped ones sort 32-bit windows by their trailing zeros, and so see a slice of the patterns of up to 26 bits.
import { range } from '../../../math/numbers.ts';
import { counted } from '../../../sources/figures.ts';
import { judgeEach, judgeWindows } from '../bounds/windows.ts';
import { kernel, tabulate } from '../kernel.ts';
import { EARLY, KiB, MAIN, type Probe, type Schedule, type StreamingTest, summed } from '../probe.ts';
import { FURTHER_VIEWS, MAIN_VIEWS, STREAM, type View } from '../views.ts';

const WINDOW_BITS = 16;
export const FLOAT_ROWS = 12;
export const FLOAT_BITS = 14;

function plainProbe(view: View): Probe<Uint32Array> {
  return {
    view,
    schedule: EARLY,
    count: ({ address, bytes }) =>
      tabulate(Uint32Array, 2 ** WINDOW_BITS, (table) =>
        kernel.countWindows(address, bytes, WINDOW_BITS, view.bits, table),
      ),
    startTally: summed((counts) => judgeWindows(counts, { base: 2, symbols: 2 ** view.bits, subject: 'the bits' })),
  };
}

/** The windows start `offset` bytes into each 32-bit word. They do not overlap, which keeps the bound exact. */
function floatProbe(view: View, schedule: Schedule, offset: number): Probe<Uint32Array> {
  const rows = range(FLOAT_ROWS).map((zeros) => ({
    base: 2 as const,
    symbols: 2 ** FLOAT_BITS,
    subject: `the bits above ${counted(zeros, 'trailing zero')} and the next bit, from bit ${8 * offset} of 32-bit words`,
  }));
  return {
    view,
    schedule,
    count: ({ address, bytes }) =>
      tabulate(Uint32Array, FLOAT_ROWS * 2 ** FLOAT_BITS, (table) =>
        kernel.countFloats(address + offset, Math.max(0, bytes - offset) >> 2, FLOAT_ROWS, FLOAT_BITS, table),
      ),
    startTally: summed((counts) => judgeEach(counts, rows)),
  };
}

export const frequencies: StreamingTest = {
  name: 'Pattern frequencies',
  cause: 'patterns of bits do not come as often as chance would have them',
  bytesNeeded: 4 * KiB,
  probes: () => [
    ...[STREAM, ...MAIN_VIEWS, ...FURTHER_VIEWS].map(plainProbe),
    ...[STREAM, ...MAIN_VIEWS].flatMap((view) => [0, 2].map((offset) => floatProbe(view, MAIN, offset))),
  ],
};
