import { spawn } from 'node:child_process';
import { getPriority } from 'node:os';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lowerPriority } from '../../src/guard/audits/priority.ts';
import { run } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { until } from './support.ts';

function idleProcess() {
  const child = spawn('cat');
  onTestFinished(() => void child.kill());
  return child.pid;
}

test.each([
  ['nightly', 19],
  ['confirmation', 10],
])('a %s audit runs at nice %i, even without chrt', (trigger, nice) => {
  const pid = idleProcess();
  onTestFinished(vi.unstubAllEnvs);
  vi.stubEnv('PATH', '/nowhere');
  lowerPriority(pid, trigger);
  expect(getPriority(pid)).toBe(Math.max(nice, getPriority()));
});

test.skipIf(lacksProgram('chrt'))('only a nightly audit is put in the idle class', async () => {
  const [selfTest, nightly] = [idleProcess(), idleProcess()];
  lowerPriority(selfTest, 'self-test');
  lowerPriority(nightly, 'nightly');
  const isIdle = async (pid) => (await run('chrt', ['--pid', `${pid}`])).stdout.includes('SCHED_IDLE');
  await until(() => isIdle(nightly));
  expect(await isIdle(selfTest)).toBe(false);
});

test('a priority that cannot be set does not stop the audit', () => {
  expect(() => lowerPriority(2 ** 31 - 1, 'self-test')).not.toThrow();
});
