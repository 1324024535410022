// Turns the GAN models and their kernels into modules. A bundler takes those along, and would leave files behind.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** Those of src/generator/architectures/portable.ts. Each has a kernel of its name. */
const ARCHITECTURES = ['coupling', 'ring'];

function writeModule(path, declaration, entries) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `export const ${declaration} = ${JSON.stringify(Object.fromEntries(entries), null, 2)};\n`);
}

function embeddedModel({ name, architecture, shape, weightsSha256 }) {
  const weights = readFileSync(`models/${name}/weights.bin`);
  if (createHash('sha256').update(weights).digest('hex') !== weightsSha256) {
    throw new Error(`the weights of models/${name} do not have the hash in its model.json`);
  }
  return [name, { architecture, shape, weightsSha256, weights: weights.toString('base64') }];
}

export function embedKernelsAndModels() {
  const kernels = ARCHITECTURES.filter((name) => existsSync(`dist/kernels/${name}.wasm`)).map((name) => [
    name,
    readFileSync(`dist/kernels/${name}.wasm`, 'base64'),
  ]);
  writeModule('src/kernels/generated/kernels.ts', 'EMBEDDED_KERNELS: Record<string, string>', kernels);

  const manifests = readdirSync('models')
    .map((name) => `models/${name}/model.json`)
    .filter(existsSync)
    .map((path) => JSON.parse(readFileSync(path, 'utf8')));
  writeModule(
    'src/generator/generated/models.ts',
    'EMBEDDED_MODELS: Record<string, { architecture: string; shape: number[]; weightsSha256: string; weights: string }>',
    manifests.filter(({ architecture }) => ARCHITECTURES.includes(architecture)).map(embeddedModel),
  );
}
