import type { StreamShape } from '../predictors/predictor.ts';
import type { Symbols } from '../sources/samples.ts';
import { commonestShare, type ForecastScore, LEAST_FORECAST_SAMPLES, scoreBestForecaster } from './forecasters.ts';
import { type NoiseFloor, noiseFloors } from './noise-floor.ts';

/** What was learned of whole samples. Plain data, so that a worker can gather it. */
export interface Evidence {
  shape: StreamShape;
  samples: number;
  commonestShare: number;
  /** Empty when the samples were too few. */
  forecasts: ForecastScore[];
  noiseFloors: NoiseFloor[];
}

export function gatherEvidence(samples: Symbols, shape: StreamShape): Evidence {
  return {
    shape,
    samples: samples.length,
    commonestShare: commonestShare(samples),
    forecasts: samples.length < LEAST_FORECAST_SAMPLES ? [] : [scoreBestForecaster(samples, shape)],
    noiseFloors: noiseFloors(samples, shape),
  };
}
