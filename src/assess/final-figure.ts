// Sections 3.1.2 to 3.1.4: the track, the initial estimate, and what the restart test leaves of it.
import { setImmediate as nextTurn } from 'node:timers/promises';
import { estimate, estimateBesideControl, type Run } from '../audit/stages/sp800-90b/tasks.ts';
import type { EstimateChoice } from '../battery/sp800-90b/assessment.ts';
import { type Dataset, STANDARD_SAMPLES } from '../battery/sp800-90b/dataset.ts';
import { byColumns } from '../battery/sp800-90b/restart.ts';
import type { Inputs } from './captures.ts';
import { testIidTrack } from './iid-track.ts';
import type { AssessOptions } from './options.ts';
import type { Findings } from './report.ts';
import { type RestartDatasets, testRestarts, untestedRestarts } from './restart-test.ts';

type StandardFindings = Pick<Findings, 'assessed' | 'track' | 'initial' | 'estimates' | 'iid' | 'restart'>;

export async function findFinalFigure(
  { sequence, restarts }: Inputs,
  options: AssessOptions,
  run: Run,
): Promise<StandardFindings> {
  const lines: RestartDatasets | undefined =
    restarts?.samples.length === STANDARD_SAMPLES
      ? { rows: restarts, columns: { ...restarts, samples: byColumns(restarts.samples) } }
      : undefined;
  const pause = (): Promise<void> => nextTurn(undefined, { signal: options.signal });
  const iid = options.iid ? await testIidTrack({ sequence, ...lines }, pause) : undefined;
  const track = iid?.passed ? 'iid' : 'non-iid';
  const choice: EstimateChoice | undefined = track === 'iid' ? { only: 'mostCommonValue' } : undefined;
  const estimates = await estimateBesideControl(sequence, run, choice);
  const initial = estimates.assessed && Math.min(estimates.assessed, options.claim ?? Infinity);
  const findings: StandardFindings = { assessed: initial, track, initial, estimates, iid };
  if (!lines || initial === null) return { ...findings, restart: restarts && untestedRestarts(restarts) };

  const estimateLines = async (dataset: Dataset): Promise<number> =>
    (await estimate(dataset, run, { ...choice, view: 'literal' })).assessed ?? 0;
  const restart = await testRestarts(lines, initial, estimateLines);
  const assessed = restart.passed ? Math.min(initial, restart.rows?.estimate ?? 0, restart.columns?.estimate ?? 0) : 0;
  return { ...findings, assessed, restart };
}
