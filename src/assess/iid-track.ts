// Section 3.1.2: the IID track is open only if the samples in sequence, and the restarts by rows and by columns, all pass.
import type { Dataset } from '../battery/sp800-90b/dataset.ts';
import { type IidTests, LEAST_IID_SAMPLES, testIid } from '../battery/sp800-90b/iid/index.ts';
import { valuesIn } from '../battery/sp800-90b/sequence.ts';

export type IidDatasetName = 'sequence' | 'rows' | 'columns';

/** A dataset is left out once an earlier one has not passed. */
export interface IidSection extends Partial<Record<IidDatasetName, IidTests>> {
  /** Null when the data were too few to decide. */
  passed: boolean | null;
  /** Why it did not pass, as a clause. */
  reason: string | null;
}

export const IID_DATASET_TITLES: Record<IidDatasetName, string> = {
  sequence: 'the samples in sequence',
  rows: 'the restarts by rows',
  columns: 'the restarts by columns',
};

/** What each failed test says of the source. */
function faultsOf({ independence, goodnessOfFit, longestRepeat, permutation }: IidTests): string[] {
  return [
    independence.passed === false && 'neighbouring samples depend on each other',
    goodnessOfFit.passed === false && 'the distribution changes along the way',
    !longestRepeat.passed && `a stretch of ${longestRepeat.length} samples comes twice`,
    ...permutation.map(
      ({ title, passed, higher, lower }) =>
        passed === false && `"${title}" is too ${higher < lower ? 'high' : 'low'} beside their shuffles`,
    ),
  ].filter((fault) => fault !== false);
}

export async function testIidTrack(
  datasets: Partial<Record<IidDatasetName, Dataset>>,
  pause: () => Promise<void>,
): Promise<IidSection> {
  const tested: Partial<Record<IidDatasetName, IidTests>> = {};
  for (const [name, dataset] of Object.entries(datasets) as [IidDatasetName, Dataset][]) {
    const end = (passed: false | null, reason: string): IidSection => ({
      passed,
      reason: `in ${IID_DATASET_TITLES[name]}, ${reason}`,
      ...tested,
    });
    if (dataset.samples.length < LEAST_IID_SAMPLES)
      return end(null, `the tests need ${LEAST_IID_SAMPLES} samples to start`);
    if (valuesIn(dataset).length === 1) return end(false, 'every sample is the same');
    const tests = await testIid(dataset, pause);
    tested[name] = tests;
    if (tests.passed === false) return end(false, faultsOf(tests).join(', and '));
    if (tests.passed === null) return end(null, 'a chi-square test needs more samples to decide');
  }
  return { passed: true, reason: null, ...tested };
}
