import { mkdirSync, rmSync, utimesSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { isStale } from '../../scripts/is-stale.js';
import { kernelSources } from '../../scripts/kernel-sources.js';
import { projectRoot, scratchFolder } from '../support/cli.ts';

test("a kernel's sources include the parts of other kernels that it imports", () => {
  const folder = join(projectRoot, 'src/kernels/assembly');
  expect(kernelSources(join(folder, 'fourier.ts'))).toContain(join(folder, 'sp800-22/butterflies.ts'));
});

test('a kernel is stale when a file that it reaches changes or goes, and only then', () => {
  const at = (
    (folder) => (file) =>
      join(folder, file)
  )(scratchFolder());
  const files = {
    'kernel.ts': "export {\n  run,\n} from './other/part';",
    'other/part.ts': "import '../shared';\nimport { run } from '../kernel';",
    'shared/index.ts': '',
    'kernel-unrelated.ts': '',
    'kernel.wasm': '',
  };
  for (const [file, text] of Object.entries(files)) {
    mkdirSync(dirname(at(file)), { recursive: true });
    writeFileSync(at(file), text);
    utimesSync(at(file), 100, 100);
  }
  const isKernelStale = () => isStale(at('kernel.wasm'), kernelSources(at('kernel.ts')));
  utimesSync(at('kernel-unrelated.ts'), 200, 200);
  expect(isKernelStale()).toBe(false);
  utimesSync(at('shared/index.ts'), 200, 200);
  expect(isKernelStale()).toBe(true);
  rmSync(at('shared/index.ts'));
  expect(isKernelStale()).toBe(true);
});
