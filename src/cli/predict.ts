import { type Command, InvalidArgumentError } from 'commander';
import type { PredictOptions } from '../recovery/index.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { wholeNumber } from './parsers.ts';
import { addReadingOptions, captureInput } from './reading-options.ts';

interface Options extends PredictOptions {
  json?: boolean;
}

function wholeRange(text: string): [bigint, bigint] {
  const [, least, greatest] = /^(-?\d+)\.\.(-?\d+)$/.exec(text) ?? [];
  if (least === undefined) throw new InvalidArgumentError('Expected two whole numbers, such as 1..49.');
  return [BigInt(least), BigInt(greatest)];
}

async function run(file: string, { json, ...options }: Options): Promise<void> {
  const { predict } = await import('../recovery/predict.ts');
  const { renderPrediction } = await import('../recovery/text.ts');
  const prediction = await predict(captureInput(file), options);
  process.stdout.write(json ? `${JSON.stringify(prediction, null, 2)}\n` : renderPrediction(prediction));
  process.exitCode = prediction.generator === null ? EXIT_CODES.inconclusive : EXIT_CODES.pass;
}

export function addCommand(program: Command): void {
  const command = program
    .command('predict')
    .description('name the generator behind a list of codes, tokens or numbers, and print its next values')
    .argument('<file>', 'consecutive values, or - for standard input')
    .option('--next <count>', 'how many values to predict (default: 10)', wholeNumber)
    .option('--range <least..greatest>', 'the whole numbers that can be drawn (default: guessed)', wholeRange)
    .option('--json', 'print the result as JSON');
  addReadingOptions(command).action(run);
}
