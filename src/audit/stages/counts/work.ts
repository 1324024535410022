// The `counts` stage: values, pairs of values and each bit of a sample, pooled over the whole input.

import { binomialTwoSidedTail } from '../../../math/statistics.ts';
import type { Symbols } from '../../../sources/samples.ts';
import { type Check, judge, LEAST_TRIALS, type Look, mostExtreme, notApplicable } from '../../check.ts';
import { shareNearHalf } from '../../wording.ts';
import type { Answer, Question, StageContext, StageRun, StageWork } from '../stage.ts';
import { goodnessOfFit } from './fit.ts';
import { digitHistograms, type Histogram, onesByBit, pairHistogram } from './histograms.ts';

const CHECK_COUNT = 3;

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

function start({ description }: StageContext): StageRun {
  const digits = digitHistograms(description);
  const pairs = pairHistogram(description);

  function checks(samples: number, budget: number): Check[] {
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

  return {
    push(symbols: Symbols): void {
      for (const digit of digits) digit.push(symbols);
      pairs?.push(symbols);
    },
    async answer({ samples, budget }: Question): Promise<Answer> {
      return { checks: checks(samples, budget / CHECK_COUNT), sections: {}, samplesRead: samples };
    },
  };
}

export const work: StageWork = { start };
