// Turns an attack on one series of numbers into a predictor for a stream whose word size and byte order are unknown.
import { sum } from '../../math/numbers.ts';
import type { Symbols } from '../../sources/samples.ts';
import { type Guesses, NO_WEAKNESS, noGuesses, type Predictor, type PredictorSettings, topBits } from '../predictor.ts';
import { scoreGuesses } from '../score.ts';
import { type Lane, LaneReader, type Layout, layoutsOf, type Series } from './lanes.ts';

export interface SeriesModel {
  /** How many earlier values it likes to have. */
  memory: number;
  /** Completes "Every byte ...". */
  description: string;
  /** Given only if it has found the generator itself, and not just a trace of it. */
  stateBits?: number;
  /** Element `i`, up to and including `values.length`, is a position guessed from earlier values alone, or NaN. */
  forecast(values: Uint16Array): Float64Array;
}

export type FitSeries = (series: Series) => SeriesModel | undefined;

interface LaneModel {
  reader: LaneReader;
  model: SeriesModel;
  /** Right guesses beyond the blind guess's, as a share of the most that a uniform stream allows. */
  gain: number;
}

const VALIDATION_WORDS = 1 << 15;
/** Lets about one chance model in a thousand through; the score on unseen samples is the real judge. */
const VALIDATION_EVIDENCE_BITS = 10;
/** A layout must beat a simpler one by this factor, so that luck does not displace it. */
const MARGIN = 1.05;
/** A model that reveals the generator wins over one that predicts as well by a longer road. */
const REVEALING_BONUS = 1.1;

function addGuesses({ reader, model }: Omit<LaneModel, 'gain'>, samples: Symbols, guesses: Float64Array): void {
  const { stride } = reader.lane;
  const start = samples.length - guesses.length;
  const firstWord = Math.max(0, Math.floor(start / stride) - model.memory);
  model.forecast(reader.read(samples, firstWord).values).forEach((position, index) => {
    if (!Number.isNaN(position)) reader.write(position, guesses, (firstWord + index) * stride - start);
  });
}

/** 1 for a layout that guesses every sample right. */
function merit(models: LaneModel[]): number {
  return sum(models.map(({ gain, model }) => gain * (model.stateBits ? REVEALING_BONUS : 1)));
}

export function lanePredictor({ shape, onProgress }: PredictorSettings, fitSeries: FitSeries): Predictor {
  const part = topBits(shape, 8);
  let best: LaneModel[] = [];

  function fitLane(lane: Lane, learned: Symbols): LaneModel | undefined {
    const words = Math.floor(learned.length / lane.stride);
    const samples = learned.subarray(0, words * lane.stride);
    const reader = new LaneReader(lane, shape, samples);
    const split = samples.length - Math.min(VALIDATION_WORDS, words >> 2) * lane.stride;
    const model = reader.levels > 2 ? fitSeries(reader.read(samples.subarray(0, split), 0)) : undefined;
    if (!model) return undefined;
    const values = noGuesses(samples.length - split);
    addGuesses({ reader, model }, samples, values);
    const { evidenceBits, accuracy, baseline, trials } = scoreGuesses(samples.subarray(split), { part, values });
    const gain = ((accuracy - baseline) / (1 - 2 ** -part.bits)) * (trials / values.length);
    return evidenceBits > VALIDATION_EVIDENCE_BITS ? { reader, model, gain } : undefined;
  }

  return {
    async learn(samples: Symbols): Promise<void> {
      const layouts: Layout[] = layoutsOf(shape);
      let found: LaneModel[] = [];
      for (const [index, layout] of layouts.entries()) {
        const models = layout.flatMap((lane) => fitLane(lane, samples) ?? []);
        if (merit(models) > MARGIN * merit(found)) found = models;
        // Past this, no later layout could win by the margin.
        if (merit(found) > MARGIN) break;
        onProgress?.((index + 1) / layouts.length);
      }
      if (found.length > 0) best = found;
    },
    async guess(samples: Symbols, start: number): Promise<Guesses> {
      const values = noGuesses(samples.length - start);
      for (const model of best) addGuesses(model, samples, values);
      return { part, values };
    },
    weakness(): string {
      // A word's low bytes are generators too, but with a part of the state.
      const [named] = best.toSorted((a, b) => (b.model.stateBits ?? 0) - (a.model.stateBits ?? 0));
      return named ? `Every ${named.reader.lane.label} ${named.model.description}.` : NO_WEAKNESS;
    },
  };
}
