// Frequencies of all patterns of 16 bits. They may be too uneven, or too even: a generator that has run through a
// fair part of its period has used each pattern too nearly equally often.
import { judgeWindows } from '../bounds/windows.ts';
import { countCells, kernel } from '../kernel.ts';
import { EARLY, KiB, lasting, type Probe, type Schedule, type StreamingTest, summed } from '../probe.ts';
import { FURTHER_VIEWS, MAIN_VIEWS, STREAM, type View } from '../views.ts';

const WINDOW_BITS = 16;

function probe(view: View, schedule: Schedule, stepBits: number): Probe<Uint32Array> {
  return {
    view,
    schedule,
    count: ({ address, bytes }) =>
      countCells(2 ** WINDOW_BITS, (counters) => kernel.countWindows(address, bytes, WINDOW_BITS, stepBits, counters)),
    startTally: summed((counts) => judgeWindows(counts, { base: 2, symbols: 2 ** stepBits, subject: 'the bits' })),
  };
}

export const frequencies: StreamingTest = {
  name: 'Pattern frequencies',
  cause: 'patterns of bits do not come as often as chance would have them',
  bytesNeeded: 4 * KiB,
  probes: () => [
    ...[STREAM, ...MAIN_VIEWS].map((view) => probe(view, lasting(view), WINDOW_BITS)),
    ...[STREAM, ...MAIN_VIEWS, ...FURTHER_VIEWS].map((view) => probe(view, EARLY, view.bits)),
  ],
};
