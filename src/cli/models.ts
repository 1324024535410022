import type { Command } from 'commander';
import { invalidArgument } from '../core/error.ts';
import { EXIT_CODES } from './exit-codes.ts';

interface Options {
  measure?: boolean;
  json?: boolean;
}

async function showModels(chosen: string[], { measure, json }: Options): Promise<void> {
  if (measure && chosen.length === 0) throw invalidArgument('--measure', 'given with the models to measure');
  const { loadModel, shippedModelNames } = await import('../generator/model.ts');
  const { describeModel, renderDescription } = await import('./model-description.ts');
  const models = (chosen.length === 0 ? shippedModelNames() : chosen).map((name) => loadModel(name));
  if (measure) {
    const { measureModel } = await import('../training/measure.ts');
    for (const model of models) {
      console.error(`measuring ${model.info.name}`);
      if ((await measureModel(model)).verdict === 'fail') process.exitCode = EXIT_CODES.fail;
    }
  }
  const descriptions = models.map(describeModel);
  console.log(json ? JSON.stringify(descriptions, null, 2) : descriptions.map(renderDescription).join('\n\n'));
}

export function addCommand(program: Command): void {
  program
    .command('models')
    .description("show each model's recipe, speed and measured quality")
    .argument('[models...]', 'names, or paths of model folders (default: the shipped models)')
    .option('--measure', "time each model and run the standard audit, and record both in the model's card")
    .option('--json', 'print the cards as JSON')
    .action(showModels);
}
