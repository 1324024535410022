// What is shown of an assessment, as data. The text and the page both draw it.
import { estimateItems } from '../../audit/stages/sp800-90b/view.ts';
import type { Item, Panel } from '../../audit/stages/view.ts';
import { howItWasRead } from '../../audit/verdict.ts';
import { counted, figure } from '../../audit/wording.ts';
import type { AssessmentReport } from '../report.ts';
import { creditOf, TRACK_TITLES } from '../verdict.ts';
import { iidPanels } from './iid.ts';
import { bits, finding, note, outcomeWord } from './items.ts';
import { restartPanel } from './restart.ts';

const RULES: string =
  "These are the standard's own rules and cutoffs, and not the audit's false-alarm budget: a sound source fails the IID " +
  'tests about 1 time in 40 for each dataset, and the restart test at most 1 in 100. This report is not a validation.';

/** The sentences that follow the verdict. */
export function openingOf({ input }: AssessmentReport): string[] {
  return [howItWasRead(input), RULES];
}

function figurePanel({ assessed, track, claim, estimates, restart, predictors, input }: AssessmentReport): Panel {
  const rows: [string, number | null | undefined][] = [
    [`Estimate for the samples in sequence, ${TRACK_TITLES[track]}`, estimates.assessed],
    ['Estimate for the restarts by rows', restart?.rows?.estimate],
    ['Estimate for the restarts by columns', restart?.columns?.estimate],
    ['Claim', claim],
    [
      restart?.passed === false ? 'Final figure, as the restart test failed' : 'Final figure, the least of these',
      assessed,
    ],
  ];
  const given = rows.flatMap(([name, value]) => (typeof value === 'number' ? [[name, bits(value)]] : []));
  if (assessed === null) return { title: 'Min-entropy', items: [note('Too little data for any estimator.')] };
  const items: Item[] = [{ kind: 'table', headings: ['Figure', 'Bits a sample'], rows: given }];
  if (predictors) {
    // Of wider samples, the predictors can only say that they leave more than the 8 bits that were assessed.
    const left =
      predictors.bitsLeft > estimates.bitsPerSample ? `over ${estimates.bitsPerSample}` : bits(predictors.bitsLeft);
    const text = `Our predictors leave ${left} of the ${input.bitsPerSample} bits: ${predictors.reason}.`;
    items.push(finding(text, predictors.bitsLeft < assessed));
  }
  if (claim === null)
    items.push(note('An estimate is an upper limit. The standard also needs a claim from a model of the source.'));
  if (!restart) items.push(note('The restart test was not run, and a validation needs it.'));
  return { title: 'Min-entropy', items };
}

function conditioningPanel({ conditioning }: AssessmentReport): Panel | undefined {
  if (!conditioning) return undefined;
  const { name, isVetted, inputBits, inputSamples, inputEntropy, outputBits, narrowestWidth, entropyPerBit } =
    conditioning;
  const full = conditioning.isFullEntropy ? 'That counts' : 'That does not count';
  const width = isVetted
    ? narrowestWidth
    : `${narrowestWidth}; its output is estimated at ${bits(entropyPerBit ?? 0)} a bit`;
  return {
    title: 'Conditioning',
    extent: name,
    items: [
      finding(
        `Each output of ${outputBits} bits holds ${bits(conditioning.outputEntropy)} bits of entropy. ${full} as full entropy.`,
      ),
      note(
        `It takes ${figure(inputBits)} bits, which are ${counted(inputSamples, 'sample')} and hold ${bits(inputEntropy)} bits of entropy.`,
      ),
      note(`The function is ${isVetted ? 'vetted' : 'not vetted'}, and its narrowest width is ${width}.`),
    ],
  };
}

function cutoffsPanel({ healthCutoffs, assessed, predictors }: AssessmentReport): Panel | undefined {
  if (!healthCutoffs) return undefined;
  const entropy = bits(creditOf({ assessed, predictors }));
  const rows = healthCutoffs.map(({ alarmExponent, repetitionCount, adaptiveProportion }) => [
    `2^-${alarmExponent}`,
    figure(repetitionCount),
    `${adaptiveProportion ?? 'none can be reached'}`,
  ]);
  const headings = [
    'Chance of a false alarm',
    'Repetition count',
    `Adaptive proportion, in ${figure(healthCutoffs[0].window)} samples`,
  ];
  return {
    title: 'Health-test cutoffs for the firmware',
    items: [
      note(
        `At ${entropy} bits a sample, raise an alarm when a count reaches its cutoff. The chance is for each sample or window.`,
      ),
      { kind: 'table', headings, rows },
    ],
  };
}

function ais31Panel({ ais31 }: AssessmentReport): Panel | undefined {
  if (!ais31) return undefined;
  const rows = ais31.trials.flatMap((trial, index) =>
    trial.map(({ name, value, rule, passed }) => [
      name,
      `${index + 1}`,
      `${Number(value.toFixed(4))}`,
      rule,
      outcomeWord(passed),
    ]),
  );
  const outcome = ais31.bitsNeeded
    ? `Too little data: the tests need ${figure(ais31.bitsNeeded)} bits.`
    : ais31.passed
      ? 'Passed.'
      : 'Failed twice.';
  const table: Item = { kind: 'table', headings: ['Test', 'Trial', 'Value', 'Must be', 'Result'], rows };
  return {
    title: 'AIS 31, tests T1 to T4',
    items: [
      finding(outcome, ais31.passed === false),
      ...(rows.length > 0 ? [table] : []),
      note(
        "These follow a third party's reading of version 3.0, that of g-g-sakura/AnotherAIS31TestTool, and not BSI's own text.",
      ),
      note(
        'They expect bits of nearly full entropy, so a raw source may fail them where its conditioned output passes.',
      ),
    ],
  };
}

function filesPanel({ nistFiles }: AssessmentReport): Panel | undefined {
  const rows = nistFiles?.map(({ name, bitsPerSample, sha256 }) => [
    name,
    `${bitsPerSample}`,
    sha256 ?? 'not written: it needs 1,000,000 samples',
  ]);
  return (
    rows && {
      title: "Files for NIST's validation",
      items: [{ kind: 'table', headings: ['File', 'Bits a sample', 'SHA-256'], rows }],
    }
  );
}

export function panelsOf(report: AssessmentReport): Panel[] {
  const { estimates, iid, restart, input } = report;
  const panels: (Panel | undefined | false)[] = [
    figurePanel(report),
    restart && restartPanel(restart),
    conditioningPanel(report),
    cutoffsPanel(report),
    ais31Panel(report),
    ...(iid ? iidPanels(iid) : []),
    { title: 'Estimates for the samples in sequence', items: estimateItems(estimates) },
    filesPanel(report),
    input.notes.length > 0 && { title: 'Notes', items: [{ kind: 'list', entries: input.notes }] },
  ];
  // A folded table would be missing from the printed page.
  const unfolded = (item: Item): Item => (item.kind === 'table' ? { ...item, summary: undefined } : item);
  return panels.flatMap((panel) => (panel ? { ...panel, items: panel.items.map(unfolded) } : []));
}
