/** TestU01's own bound for a suspect p-value, in either tail. */
const SUSPECT = 0.001;

export type Standing = 'pass' | 'fail' | 'due';

/** TestU01 gives -1 for a statistic that it could not compute. */
export function isComputed(pValue: number): boolean {
  return pValue >= 0;
}

export function isSuspect(pValue: number): boolean {
  return isComputed(pValue) && (pValue < SUSPECT || pValue > 1 - SUSPECT);
}

/**
 * From the p-values of each run of one test, all on different data. It fails on a p-value that rounds to 0 or 1, or a
 * statistic that is suspect twice. Otherwise it is due until a run has nothing suspect.
 */
export function standing(runs: number[][]): Standing {
  const suspects = runs.flatMap((pValues) => [...pValues.keys()].filter((statistic) => isSuspect(pValues[statistic])));
  if (runs.flat().some((pValue) => pValue === 0 || pValue === 1) || new Set(suspects).size < suspects.length)
    return 'fail';
  return runs.some((pValues) => !pValues.some(isSuspect)) ? 'pass' : 'due';
}
