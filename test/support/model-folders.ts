import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { modelFiles } from '../../src/generator/model-folder.ts';
import { scratchFolder } from './cli.ts';

export function writeModel(name, weights) {
  const folder = scratchFolder();
  for (const [file, contents] of Object.entries(
    modelFiles(name, { architecture: 'coupling', shape: [weights.length / 16, 4, 4], weights }, {}),
  ))
    writeFileSync(join(folder, file), contents);
  return folder;
}

/** A model whose every byte is `value`. */
export function constantModel(name, value = 0) {
  return {
    info: { name, weightsSha256: '0'.repeat(64) },
    architecture: { isSlow: false },
    network: () => (_offset, target) => target.fill(value),
  };
}
