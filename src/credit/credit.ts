// SP 800-90B's estimators look at 8 bits of a sample and a few samples back, so a tone or a congruential generator can
// score as well as a perfect source. A source is credited with no more than the best predictor leaves of a whole sample.
import { minEntropyOf } from '../battery/sp800-90b/bounds.ts';
import type { Evidence } from './evidence.ts';
import { describe, type Guesser, unguessedBits } from './guesser.ts';
import type { NoiseFloor } from './noise-floor.ts';

export interface Prediction {
  /** Bits of min-entropy that the best predictor leaves of a whole sample. 0 for a deterministic signal. */
  bitsLeft: number;
  isDeterministic: boolean;
  /** What the figure rests on, as a clause. */
  reason: string;
}

/** A predictor counts once it beats a blind guess at this level. Otherwise luck would lower a sound source's credit. */
const BREAK_LEVEL: number = 1e-4;
const NEARLY_ALWAYS: number = 0.99;
/** Rounding to whole steps adds noise with a variance of 1/12. These limits allow for the error of measuring it. */
const MOST_FLOOR_OF_ROUNDING: number = 0.135;
const MOST_UNEXPLAINED_OF_ROUNDING: number = 0.5;
/** A signal that spans fewer steps cannot be told from biased noise. */
const LEAST_VARIANCE_OF_WAVEFORM: number = 1;
/** Below this share of the variance, the noise is a small part of a waveform, and its own size is worth judging. */
const FAINT_NOISE: number = 0.01;
/** A lagged Fibonacci generator's carry spoils half of the guesses at its top byte. */
const LEAST_ACCURACY_ON_GENERATOR: number = 0.25;

/** Samples that it passes over get the blind guess, and bits that it leaves out count in full. */
function bitsLeftBy(guesser: Guesser, evidence: Evidence): number {
  const { accuracy, baseline, trials, samples } = guesser;
  return minEntropyOf((accuracy * trials + baseline * (samples - trials)) / samples) + unguessedBits(guesser, evidence);
}

function isOnlyRounding({ variance, unexplained, floor }: NoiseFloor): boolean {
  return (
    variance >= LEAST_VARIANCE_OF_WAVEFORM &&
    floor <= MOST_FLOOR_OF_ROUNDING &&
    unexplained <= MOST_UNEXPLAINED_OF_ROUNDING
  );
}

/** Whether its guesses show that a rule makes the samples, and no noise. */
function showsRule(guesser: Guesser, evidence: Evidence): boolean {
  const { name, accuracy, baseline, trials, samples } = guesser;
  if (2 * trials <= samples) return false;
  const isWhole = unguessedBits(guesser, evidence) === 0;
  if (isWhole && 1 - accuracy <= (1 - NEARLY_ALWAYS) * (1 - baseline)) return true;
  // The top of a waveform can be guessed whatever noise lies below it. The top of a white signal cannot.
  if (evidence.noiseFloors.length > 0) return false;
  const wholeAccuracy = Math.max(0, ...evidence.forecasts.map((forecast) => forecast.accuracy));
  const isSolved = name === 'lattice' || (!isWhole && accuracy >= LEAST_ACCURACY_ON_GENERATOR);
  return isSolved && accuracy > 2 * Math.max(baseline, wholeAccuracy);
}

/** A waveform that drifts, such as a chirp, escapes a fixed filter. Its noise is then credited as normal noise of that size. */
function leftByWaveform({ noiseFloors }: Evidence, bitsLeft: number): number[] {
  return noiseFloors
    .filter(({ variance, unexplained }) => variance > 0 && unexplained <= FAINT_NOISE * variance)
    .flatMap(({ unexplained, floor, samplesPerValue }) => {
      const bitsOf = (squaredWidth: number): number => Math.log2(1 + squaredWidth) / 2 / samplesPerValue;
      // Flat noise has the most min-entropy for its variance. If even that is less, the predictors missed the waveform.
      return bitsOf(12 * unexplained) < 0.95 * bitsLeft ? [bitsOf(2 * Math.PI * Math.min(unexplained, floor))] : [];
    });
}

/** `attacks` are the results of the audit's predictors on the same source, and `generator` is one whose state was recovered from it. */
export function bestPrediction(evidence: Evidence, attacks: Guesser[], generator?: string | null): Prediction {
  const breaks = [...evidence.forecasts, ...attacks]
    .filter(({ pValue, accuracy, baseline }) => pValue <= BREAK_LEVEL && accuracy > baseline)
    .sort((a, b) => bitsLeftBy(a, evidence) - bitsLeftBy(b, evidence));
  const deterministic = (reason: string): Prediction => ({ bitsLeft: 0, isDeterministic: true, reason });
  if (evidence.commonestShare === 1) return deterministic('every sample is the same');
  if (generator) return deterministic(`the values come from ${generator}`);
  const solver = breaks.find((guesser) => showsRule(guesser, evidence));
  if (solver) return deterministic(describe(solver, evidence));
  if (evidence.noiseFloors.some(isOnlyRounding))
    return deterministic('it is a waveform with no noise beyond that of rounding');

  const blind = {
    bitsLeft: minEntropyOf(evidence.commonestShare),
    reason: 'none does better than to name the commonest value',
  };
  const best = breaks
    .map((guesser) => ({ bitsLeft: bitsLeftBy(guesser, evidence), reason: describe(guesser, evidence) }))
    .reduce((least, other) => (other.bitsLeft < least.bitsLeft ? other : least), blind);
  const noiseBits = Math.min(...leftByWaveform(evidence, best.bitsLeft));
  const reason = 'that is all the noise that lies on its waveform';
  return { ...(noiseBits < best.bitsLeft ? { bitsLeft: noiseBits, reason } : best), isDeterministic: false };
}
