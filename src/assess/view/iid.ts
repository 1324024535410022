import type { Item, Panel } from '../../audit/stages/view.ts';
import { figure, probability } from '../../audit/wording.ts';
import type { ChiSquareResult } from '../../battery/sp800-90b/iid/chi-square.ts';
import type { IidTests } from '../../battery/sp800-90b/iid/index.ts';
import type { PermutationResult } from '../../battery/sp800-90b/iid/permutation.ts';
import { IID_DATASET_TITLES, type IidDatasetName, type IidSection } from '../iid-track.ts';
import { note, outcomeOf, outcomeWord } from './items.ts';

const RULE: string =
  'A p-value must be at least 0.001. Each other statistic needs 6 of 10,000 shuffles at or above it, and 6 at or below. ' +
  'Shuffling stops once that is settled, or another test has failed. The compressed length is slow to compute, so it ' +
  'stops as soon as the remaining shuffles have under 1 chance in 2,000 of changing its result.';

function decimal(value: number): string {
  const [whole, fraction] = `${Number(value.toFixed(3))}`.split('.');
  return `${figure(Number(whole))}${fraction ? `.${fraction}` : ''}`;
}

function chiSquareRow(name: string, { statistic, degreesOfFreedom, pValue, passed }: ChiSquareResult): string[] {
  const evidence =
    pValue === null ? 'too little data' : `p = ${probability(pValue)}, ${figure(degreesOfFreedom)} degrees of freedom`;
  return [`Chi-square, ${name}`, decimal(statistic), outcomeWord(passed), evidence];
}

function permutationRow({ title, value, higher, equal, lower, passed }: PermutationResult): string[] {
  if (higher + equal + lower === 0) return [title, decimal(value), '-', 'not shuffled'];
  return [
    title,
    decimal(value),
    outcomeWord(passed),
    `shuffles: ${figure(higher)} higher, ${figure(equal)} equal, ${figure(lower)} lower`,
  ];
}

function testsTable({ independence, goodnessOfFit, longestRepeat, permutation }: IidTests): Item {
  return {
    kind: 'table',
    headings: ['Test', 'Statistic', 'Result', 'Evidence'],
    rows: [
      chiSquareRow('independence', independence),
      chiSquareRow('goodness of fit', goodnessOfFit),
      [
        'Longest repeated substring',
        figure(longestRepeat.length),
        outcomeWord(longestRepeat.passed),
        `p = ${probability(longestRepeat.pValue)}`,
      ],
      ...permutation.map(permutationRow),
    ],
  };
}

/** A panel for each dataset, so that each fits on a printed page. */
export function iidPanels(iid: IidSection): Panel[] {
  const fallback = iid.passed ? [] : [note('The estimates are therefore those of the non-IID track.')];
  const datasets = (Object.keys(IID_DATASET_TITLES) as IidDatasetName[]).flatMap((name) =>
    iid[name] ? { title: `IID tests of ${IID_DATASET_TITLES[name]}`, items: [testsTable(iid[name])] } : [],
  );
  return [{ title: 'IID tests', items: [outcomeOf(iid), ...fallback, note(RULE)] }, ...datasets];
}
