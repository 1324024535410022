import { type GeneratorOptions, openGenerator, type SeededGenerator } from './seeded-generator.ts';

/** In Node, where it also opens the other shipped models and model folders. */
export function createGenerator(options: GeneratorOptions): Promise<SeededGenerator> {
  return openGenerator(options, async (nameOrPath) => {
    const { loadModel, shippedModelNames } = await import('./model.ts');
    const { info, network, folder } = loadModel(nameOrPath);
    return { info, network, locator: shippedModelNames().includes(info.name) ? info.name : folder };
  });
}
