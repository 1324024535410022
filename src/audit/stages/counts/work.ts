// The `counts` stage: values, pairs of values and each bit of a sample, pooled over the whole input.

import { binomialTwoSidedTail } from '../../../math/statistics.ts';
import type { SourceDescription, Symbols } from '../../../sources/samples.ts';
import { type Check, judge, LEAST_TRIALS, type Look, mostExtreme, notApplicable } from '../../check.ts';
import { shareNearHalf } from '../../wording.ts';
import type {
  Answer,
  KeptState,
  Question,
  StageContext,
  StageRun,
  StageWork,
  Unreached,
  WorkerState,
} from '../stage.ts';
import { goodnessOfFit } from './fit.ts';
import { digitHistograms, type Histogram, onesByBit, pairHistogram } from './histograms.ts';
import { countWords, noWords, type WordCounts } from './word-counts.ts';

const CHECK_COUNT = 3;
/** Counting this much takes less time than starting a worker. The counts of a longer input move to one. */
const MOST_BYTES_HERE: number = 2 ** 23;

function bitLook(bit: number, ones: number, samples: number): Look {
  const name = `bit ${bit}${bit === 0 ? ' (the lowest)' : ''}`;
  const finding = `${name} is 1 in ${shareNearHalf(ones, samples)} of the samples`;
  const cause = ones % samples === 0 ? `${name} of every sample is stuck at ${ones / samples}` : finding;
  return { pValue: binomialTwoSidedTail(ones, samples, 0.5), finding, cause };
}

function bitPositions(digits: Histogram[], samples: number): Look {
  const excess = ([, ones]: [number, number]): number => Math.abs(ones - samples / 2);
  // The most biased first, since far tails all round to zero and the first of them is reported.
  const onesOfBits = [...onesByBit(digits).entries()].sort((a, b) => excess(b) - excess(a));
  return mostExtreme(onesOfBits.map(([bit, ones]) => bitLook(bit, ones, samples)));
}

function checksOf(
  words: WordCounts,
  description: SourceDescription,
  { samples, budget: stageBudget }: Question,
): Check[] {
  const digits = digitHistograms(words, description);
  const pairs = pairHistogram(words, description);
  const budget = stageBudget / CHECK_COUNT;
  const terms = { budget, samples, samplesNeeded: LEAST_TRIALS };
  return [
    description.alphabetSize === 2 ** description.bitsPerSample
      ? judge(bitPositions(digits, samples), { ...terms, name: 'Bit positions' })
      : notApplicable('Bit positions', budget, `${description.alphabetSize} values do not fill whole bits`),
    judge(mostExtreme(digits.map((digit) => goodnessOfFit(digit, 'values'))), { ...terms, name: 'Value counts' }),
    pairs
      ? judge(goodnessOfFit(pairs, 'pairs of values'), {
          ...terms,
          name: 'Pair counts',
          samplesNeeded: 2 * LEAST_TRIALS,
        })
      : notApplicable('Pair counts', budget, 'the samples are wider than 8 bits'),
  ];
}

/** A source whose top bit is stuck looks like a narrower one that is sound. */
function hiddenByInference({ inferred, alphabetSize, bitsPerSample }: SourceDescription): Unreached[] {
  const isOddWidth = bitsPerSample > 1 && bitsPerSample % 8 !== 0 && alphabetSize === 2 ** bitsPerSample;
  const kind = `sources with stuck bits above the ${bitsPerSample} that were inferred, unless --bits is given`;
  return inferred && isOddWidth ? [{ kind, samplesNeeded: null }] : [];
}

/** With samples it counts them, and without it replies with the counts. */
function createState(initial: WordCounts, words: WordCounts = initial): WorkerState<null, WordCounts | undefined> {
  return { handle: (_, samples) => (samples ? void countWords(words, samples) : words), save: () => words };
}

function start({ description, keep }: StageContext): StageRun {
  const words = noWords(description.bitsPerSample);
  let bytesHere = 0;
  let onWorker: KeptState<null, WordCounts> | undefined;
  return {
    push(block: Symbols): unknown {
      bytesHere += block.byteLength;
      if (bytesHere <= MOST_BYTES_HERE) return countWords(words, block);
      onWorker ??= keep(words);
      return onWorker.send(null, block);
    },
    async answer(question: Question): Promise<Answer> {
      const checks = checksOf((await onWorker?.send(null)) ?? words, description, question);
      return { checks, sections: {}, samplesRead: question.samples, outOfReach: hiddenByInference(description) };
    },
  };
}

export const work: StageWork = { start, createState };
