// What the guard does unless told otherwise. Every command's help shows these, so this file loads nothing else.
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';

export const DEFAULT_CPU_SHARE = 0.1;
/** 04:30 local time, after the hours that clock changes skip or repeat. */
export const DEFAULT_AUDIT_CRON = '30 4 * * *';

/** As in the XDG specification, which ignores a relative path: a quarantine must be found from any working directory. */
export function defaultDataDir(): string {
  const stateHome = process.env.XDG_STATE_HOME ?? '';
  return join(isAbsolute(stateHome) ? stateHome : join(homedir(), '.local', 'state'), 'neurand');
}
