// For a generator of no known family: the audit's algebraic predictors, which need more values but no constants.
import { attack } from '../predictors/attack.ts';
import { NO_GUESS, type PredictorEntry, type StreamShape } from '../predictors/predictor.ts';
import { findPredictor } from '../predictors/registry.ts';
import { counted } from '../sources/figures.ts';
import { allocateSymbols, type Symbols } from '../sources/samples.ts';
import type { Identification } from './identification.ts';
import { remedyFor } from './remedies.ts';
import type { Coverage } from './search.ts';

const KINDS: [predictor: string, generator: string][] = [
  ['lattice', 'a congruential generator'],
  ['gf2-linear', 'a shift-register generator'],
  ['sparse-lag', 'a lagged generator or a counter'],
];
/** A predictor that is right less often has found a trace of the generator, and not the generator. */
const LEAST_ACCURACY = 0.98;

export interface GeneralResult {
  identification?: Identification;
  /** Empty unless whole samples can be guessed. */
  next: number[];
  coverage: Coverage[];
}

/** Each guess is taken for a sample, so that the next can build on it. */
async function continueSamples(
  entry: PredictorEntry,
  samples: Symbols,
  shape: StreamShape,
  count: number,
): Promise<number[]> {
  const { steps, learnSamples } = entry.budget('standard', shape);
  const predictor = await entry.create({ shape, steps, seed: 0 });
  await predictor.learn(samples.subarray(0, Math.min(learnSamples, samples.length >> 1)));
  const longer = allocateSymbols(shape.bitsPerSample, samples.length + count);
  longer.set(samples);
  let length = samples.length;
  for (; length < longer.length; length++) {
    const { values } = await predictor.guess(longer.subarray(0, length + 1), length);
    if (values[0] === NO_GUESS) break;
    longer[length] = values[0];
  }
  return [...longer.subarray(samples.length, length)];
}

export async function predictGenerally(
  samples: Symbols,
  shape: StreamShape,
  count: number,
  falseAlarmChance: number,
): Promise<GeneralResult> {
  const coverage: Coverage[] = [];
  for (const [name, generator] of KINDS) {
    const entry = findPredictor(name);
    const needed = entry.minimumSamples(shape);
    coverage.push({
      generator,
      method: `any constants, by the ${name} predictor`,
      valuesNeeded: samples.length < needed ? needed : 0,
    });
    if (samples.length < needed) continue;
    const score = await attack(entry, samples, { shape, budget: entry.budget('standard', shape) });
    const evidenceBits = Math.floor(score.evidenceBits - Math.log2(KINDS.length));
    if (evidenceBits < -Math.log2(falseAlarmChance)) continue;
    const isWhole = score.part.bits === shape.bitsPerSample;
    const guessed = `${isWhole ? '' : `${counted(score.part.bits, 'bit')} of `}${counted(score.trials, 'later sample')}`;
    const confirmation = `A rule learned from ${counted(score.learnedSamples, 'sample')} guessed ${guessed}, ${(100 * score.accuracy).toFixed(1)}% of them exactly.`;
    return {
      identification: { generator, madeBy: score.weakness, confirmation, evidenceBits, remedy: remedyFor([]) },
      next: isWhole && score.accuracy >= LEAST_ACCURACY ? await continueSamples(entry, samples, shape, count) : [],
      coverage: [],
    };
  }
  return { next: [], coverage };
}
