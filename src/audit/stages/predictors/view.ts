import { z } from 'zod';
import { counted, figure, finePercent, percent } from '../../wording.ts';
import { amount, count, share, text, width } from '../fields.ts';
import { defineView, type Item, type RowsChart } from '../view.ts';

const result = z.object({
  name: text,
  part: z.object({ shift: count, bits: width }),
  firstSample: count.optional(),
  trials: count,
  learnedSamples: count,
  accuracy: share,
  baseline: share,
  sigma: amount,
  spread: amount,
  minEntropy: amount,
  broken: z.boolean(),
  weakness: text.nullable(),
});

type Result = z.infer<typeof result>;

function describePart({ shift, bits }: Result['part']): string {
  return bits === 1 ? `bit ${shift}` : `bits ${shift}-${shift + bits - 1}`;
}

/** The papers' presentation: accuracy with its spread over five test subsets, beside the bands of chance. */
function figuresTable(results: Result[]): Item {
  return {
    kind: 'table',
    summary: 'All figures',
    headings: ['Predictor', 'Guessed', 'Learned from', 'Accuracy', 'Blind + 3σ', 'Blind + 5σ', 'Min-entropy left'],
    rows: results.map(({ name, part, firstSample, trials, learnedSamples, accuracy, spread, ...blind }) => [
      name,
      `${describePart(part)} of ${counted(trials, 'sample')}`,
      `${figure(learnedSamples)}${firstSample ? ` at sample ${figure(firstSample)}` : ''}`,
      `${finePercent(accuracy)} ± ${finePercent(spread)}`,
      ...[3, 5].map((band) => finePercent(Math.min(1, blind.baseline + band * blind.sigma))),
      `${blind.minEntropy.toFixed(3)} of ${part.bits}`,
    ]),
  };
}

function accuracyChart(results: Result[]): RowsChart {
  return {
    kind: 'rows',
    label: 'Standard deviations above a blind guess',
    range: { low: -10, high: 1000 },
    logarithmicTicks: [-5, 0, 5, 20, 100, 1000],
    mark: 'dot',
    bands: [5, 3].map((high) => ({ low: -high, high, name: `Chance, ±${high}σ` })),
    rows: results.map(({ name, accuracy, baseline, sigma, broken }) => ({
      name,
      figures: `${percent(accuracy)} / ${percent(baseline)}`,
      // A blind guess at constant data is always right, and has no deviation.
      value: (accuracy - baseline) / Math.max(sigma, Number.EPSILON),
      isFlaw: broken,
    })),
  };
}

function itemsOf(results: Result[]): Item[] {
  if (results.length === 0) return [{ kind: 'note', text: 'Too little data for any predictor.' }];
  const broken = results.filter((result) => result.broken);
  const text = `${broken.length || 'None'} of ${counted(results.length, 'predictor')} beat chance.`;
  return [
    { kind: 'finding', text, isFlaw: broken.length > 0 },
    { kind: 'list', entries: broken.map(({ name, weakness }) => `${name}: ${weakness ?? ''}`) },
    {
      kind: 'charts',
      charts: [accuracyChart(results)],
      caption:
        'Each predictor learns from a stretch of the input, and then guesses samples that it has not seen. The ' +
        "figures are its accuracy and a blind guess's: always naming the most common value. That value is chosen in " +
        'hindsight, so for a healthy source every dot is in the band or left of it.',
    },
    figuresTable(results),
  ];
}

export const view = defineView(z.object({ predictors: z.array(result).optional() }), ({ predictors }) =>
  predictors ? [{ title: 'Predictors', items: itemsOf(predictors) }] : [],
);
