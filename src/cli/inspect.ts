import type { Command } from 'commander';
import type { ReadingOptions } from '../sources/capture/index.ts';
import { describeReading } from '../sources/describe.ts';
import { figure } from '../sources/figures.ts';
import { addReadingOptions, captureInput } from './reading-options.ts';

interface Options extends ReadingOptions {
  json?: boolean;
}

async function inspect(file: string, { json, ...options }: Options): Promise<void> {
  const { openCapture } = await import('../sources/capture/index.ts');
  const { description, chunks } = await openCapture(captureInput(file), { ...options, keepsDraws: true });
  // Reading to the end finds any damage.
  let samples = 0;
  for await (const symbols of chunks) samples += symbols.length;

  const bits = figure(samples * description.bitsPerSample);
  const hasBits = description.alphabetSize === 2 ** description.bitsPerSample;
  const lines = [
    `Read as  ${describeReading(description)}`,
    `Samples  ${figure(samples)}${hasBits ? ` (${bits} bits)` : ''}`,
    `First    ${description.head.join(' ')}`,
    ...description.notes.map((note) => `Note     ${note}`),
  ];
  process.stdout.write(`${json ? JSON.stringify({ ...description, samples }, null, 2) : lines.join('\n')}\n`);
}

export function addCommand(program: Command): void {
  const command = program
    .command('inspect')
    .description('show how a capture is read, and check it for damage')
    .argument('<file>', 'a capture, or - for standard input')
    .option('--json', 'print the description as JSON');
  addReadingOptions(command).action(inspect);
}
