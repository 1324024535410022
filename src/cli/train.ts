import { type Command, Option } from 'commander';
import type { Metrics } from '../training/recipe.ts';
import { RECIPES } from '../training/registry.ts';
import type { TrainOptions } from '../training/train.ts';
import { wholeNumber } from './parsers.ts';

function printProgress(step: number, steps: number, metrics: Metrics): void {
  const figures = Object.entries(metrics).map(([name, value]) => `${name} ${value.toFixed(3).padStart(6)}`);
  console.error([`step ${String(step).padStart(String(steps).length)}/${steps}`, ...figures].join('  '));
}

async function trainModel(
  recipe: string,
  options: Omit<TrainOptions, 'recipe' | 'out'> & { out?: string },
): Promise<void> {
  const { train } = await import('../training/train.ts');
  const out = options.out ?? `${recipe}-model`;
  await train({ ...options, recipe, out, onProgress: printProgress });
  console.error("The folder's training.html shows the run, and `neurand models FOLDER --measure` audits the model.");
  console.log(out);
}

export function addCommand(program: Command): void {
  program
    .command('train')
    .description('train a generator, or resume a run that was stopped, and print its folder')
    .argument('<recipe>', `one of ${[...RECIPES.keys()].join(', ')}; gan and gan-contest make the fast models`)
    .option('--seed <text>', 'one seed and back end always give the same weights', '0')
    .option('--out <folder>', 'where to write the model, which takes its name (default: RECIPE-model)')
    .option('--from <model>', 'go on training a model, against a fresh adversary')
    .option('--steps <count>', "how long to train (default: the recipe's)", wholeNumber)
    .option('--layers <count>', "the network's depth, for gan and gan-contest (default: the recipe's)", wholeNumber)
    .option('--variant <name>', "one of the recipe's controls, such as shuffled-labels for gan")
    .addOption(
      new Option(
        '--backend <name>',
        'what TensorFlow.js runs on (default: the faster for the recipe, of those installed)',
      ).choices(['wasm', 'tfjs-node']),
    )
    .action(trainModel);
}
