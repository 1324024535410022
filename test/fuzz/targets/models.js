import { deepStrictEqual, ok } from 'node:assert';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { describeModel, renderDescription } from '../../../dist/src/cli/model-description.js';
import { ARCHITECTURES } from '../../../dist/src/generator/architectures/registry.js';
import { readCard, refuseFailedAudit } from '../../../dist/src/generator/card.js';
import { loadModel, toModelData } from '../../../dist/src/generator/model.js';
import { modelFiles } from '../../../dist/src/generator/model-folder.js';
import { createGenerator } from '../../../dist/src/index.js';

const SHAPES = [
  ['coupling', [1, 4, 4]],
  ['coupling', [32, 4, 4]],
  ['ring', [1, 4]],
  ['ring', [32, 4]],
  ['ppo-agent', [16, 8, 0]],
  ['ppo-agent', [16, 8, 5]],
  ['paper-gan', [2, 30, 30, 30, 30, 8]],
];

export function samples() {
  deepStrictEqual(new Set(SHAPES.map(([name]) => name)), new Set(ARCHITECTURES.keys()));
  const shipped = loadModel();
  return SHAPES.map(([architecture, shape]) => {
    const { WeightArray, weightCount } = ARCHITECTURES.get(architecture);
    const weights = WeightArray.from({ length: weightCount(shape) }, (_, index) => 2 * Math.sin(index));
    const files = modelFiles('mine', { architecture, shape, weights }, shipped.manifest.training);
    return { manifest: JSON.parse(files['model.json']), weights: files['weights.bin'], card: readCard(shipped) };
  });
}

const STAND_INS = { nothing() {}, folder: mkdirSync, loop: (path) => symlinkSync(path.split('/')[1], path) };

export async function open({ files, replaced }) {
  rmSync('model', { recursive: true, force: true });
  mkdirSync('model');
  for (const [file, bytes] of Object.entries(files)) {
    if (file === replaced?.file) STAND_INS[replaced.by](`model/${file}`);
    else writeFileSync(`model/${file}`, bytes);
  }
  const model = loadModel('model');
  try {
    const generator = await createGenerator({ seed: 1, model: 'model' });
    generator.randomBytes(130);
    generator.seek(2n ** 64n - 1n);
    generator.randomBytes(1);
    structuredClone(toModelData(model));
  } catch (cause) {
    throw new Error('a folder that loads gives no bytes', { cause });
  }
  const description = describeModel(model);
  JSON.stringify(description, null, 2);
  ok(!/(?!\n)\p{C}/u.test(renderDescription(description)), 'a card could drive a terminal');
  refuseFailedAudit(model);
}
