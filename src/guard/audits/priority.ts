import { execFile } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import type { Trigger } from './reports.ts';

const { PRIORITY_LOW, PRIORITY_BELOW_NORMAL } = constants.priority;

/** Call it as the process starts, since on Linux only the threads that start later inherit a priority. */
export function lowerPriority(pid: number, trigger: Trigger): void {
  // A caller waits for a self-test, and a quarantine for a confirmation, so these keep a tenth of a busy core.
  const priority = trigger === 'nightly' ? PRIORITY_LOW : PRIORITY_BELOW_NORMAL;
  try {
    // A larger number is a lower priority.
    setPriority(pid, Math.max(priority, getPriority()));
  } catch {
    // A sandbox may forbid it, and an audit that slows requests is better than none.
  }
  // At nice 19 a request can still wait out the audit's time slice, but it displaces a task of the idle class at once.
  // Node cannot ask for that class, and without `chrt` the nice value has to do.
  if (trigger === 'nightly') execFile('chrt', ['--idle', '--all-tasks', '--pid', '0', `${pid}`], () => {});
}
