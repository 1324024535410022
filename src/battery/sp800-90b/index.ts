// NIST SP 800-90B: min-entropy estimates of the non-IID track (section 6.3) and health tests (section 4.4).
export {
  combineEstimates,
  type EntropyAssessment,
  type EntropyTask,
  type EstimateChoice,
  planEntropyTasks,
  runEntropyTask,
  type TaskOutcome,
} from './assessment.ts';
export { type Dataset, MAX_ASSESSED_SAMPLES, prepareDataset } from './dataset.ts';
export type { HealthResult } from './health/health-test.ts';
export { createHealthTests } from './health/registry.ts';
export { ESTIMATORS } from './registry.ts';
