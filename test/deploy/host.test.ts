import { expect, test } from 'vitest';
import { builtModule } from '../guard/support.ts';
import { run } from '../support/cli.ts';

test('the packages that listen for signals are loaded by commands, and never by the library', async () => {
  const loadedBy = async (module) => {
    const script = `await import(${builtModule(module)});
      const { cache } = (await import('node:module')).createRequire(process.execPath);
      console.log(Object.keys(cache).some((path) => path.includes('signal-exit')));`;
    return (await run(process.execPath, ['--input-type=module', '-e', script])).stdout.trim();
  };
  expect(await Promise.all(['index.js', 'guard/audits/lock.js'].map(loadedBy))).toEqual(['false', 'true']);
});
