import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { builtModule } from '../guard/support.ts';
import { projectRoot, scratchFolder } from '../support/cli.ts';

test('a worker whose main thread is stuck dies with a parent that is killed', async () => {
  const script = join(scratchFolder(), 'stuck.mjs');
  writeFileSync(
    script,
    `import { writeSync } from 'node:fs';
     import { answerRequests } from ${builtModule('sentry/subprocess.js')};
     answerRequests((_request, onProgress) => {
       onProgress(0);
       Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 60_000);
       writeSync(2, 'it outlived its parent');
     });`,
  );
  const host = `import { Subprocess } from ${builtModule('sentry/subprocess.js')};
    const worker = new Subprocess(${JSON.stringify(relative(join(projectRoot, 'dist/src'), script))});
    await worker.ask({}, { signal: new AbortController().signal, timeoutMs: 60_000, onProgress: console.log });`;
  const parent = spawn(process.execPath, ['--input-type=module', '-e', host]);
  onTestFinished(() => void parent.kill('SIGKILL'));
  await once(parent.stdout, 'data');
  parent.kill('SIGKILL');
  // The worker inherits this pipe, which therefore ends only when the worker has.
  expect((await parent.stderr.toArray()).join('')).toBe('');
});
