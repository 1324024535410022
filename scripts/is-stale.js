import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs;

/** A missing input counts as changed, so that the tool runs and says what is wrong. */
export function isStale(output, inputs) {
  const builtAt = changedAt(output) ?? 0;
  return inputs.some((input) => (changedAt(input) ?? Infinity) > builtAt);
}
