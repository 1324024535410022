import { combineEstimates, planEntropyTasks, runEntropyTask } from '../../src/battery/sp800-90b/index.ts';

/** The whole assessment on the calling thread. */
export function assessEntropy(dataset, choice) {
  const outcomes = planEntropyTasks(dataset, choice).map((task) => runEntropyTask(dataset, task));
  return combineEstimates(dataset, outcomes);
}
