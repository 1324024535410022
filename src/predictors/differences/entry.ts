import type { Budget, Effort, PredictorEntry, StreamShape } from '../predictor.ts';
import { bytesReadOf } from './bytes.ts';

const MEBIBYTE: number = 2 ** 20;
const EFFORT_SCALES: Record<Effort, number> = { quick: 1 / 4, standard: 1, full: 4 };

export const DIFFERENCES: PredictorEntry = {
  name: 'differences',
  summary: 'gives odds from uneven differences between words, whose size, stride, order and harmonic it learns',
  runsFrom: 'quick',
  minimumSamples: () => 1024,
  budget(effort: Effort, shape: StreamShape): Budget {
    // A narrow sample costs as much to read as a byte, and holds less, so fewer are read.
    const samplesPerByte = Math.min(1, shape.bitsPerSample / 8) / bytesReadOf(shape);
    const scale = EFFORT_SCALES[effort] * MEBIBYTE;
    return { learnSamples: 12 * scale * samplesPerByte, testSamples: 20 * scale * samplesPerByte, steps: scale };
  },
  create: async (settings) => new (await import('./difference-predictor.ts')).DifferencePredictor(settings),
};
