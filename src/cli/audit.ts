import { type Command, Option } from 'commander';
import { STAGE_NAMES } from '../audit/stages/registry.ts';
import type { AuditFlags } from './audit/run.ts';
import { stageOptions } from './audit/stage-options.ts';
import { addClientOptions } from './client-options.ts';
import { byteSize, list, wholeNumber } from './parsers.ts';
import { addReadingOptions } from './reading-options.ts';

const AFTERWORD = `
Examples:
  neurand audit capture.bin
  neurand audit scope.csv --column CH1 --html scope.html
  neurand audit /dev/hwrng --size 10MiB
  my-generator | neurand audit -    # until the first failure, or Ctrl-C
  neurand audit --model gan-v1 --effort quick

Exit codes: 0 pass, 1 fail, 2 bad usage or input, 3 too little data.`;

export function addCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('test a capture, a model, a server or a built-in source for flaws in its randomness')
    .argument('[file]', 'a capture, or - for standard input')
    .option(
      '--size <size>',
      'bytes of samples to audit (default: a whole capture, 12.5MB of a model, 4MiB of a source)',
      byteSize,
    )
    .optionsGroup('In place of a capture:')
    .option('--model <model>', "a model: a name, the path of a model folder, or one of a server's")
    .option('--source <name>', 'a classic generator or a simulated device, such as mt19937, lcg:m=2^24 or laser-chaos')
    .option('--label <text>', "choose the model's audit key: another label gives fresh data");
  addReadingOptions(command)
    .optionsGroup('The report:')
    .option('--html <file>', 'also write it as one self-contained page, with pictures')
    .option('--json', 'print it as JSON')
    .optionsGroup('The checks:')
    .option('--effort <level>', "the predictors' budget: quick, standard (default) or full, which runs every network")
    .option('--only <stages>', `run some of: ${STAGE_NAMES.join(', ')}`, list);
  for (const option of stageOptions()) command.addOption(option);
  command
    .optionsGroup('Where it runs:')
    .option('--workers <count>', 'the most threads to use (default: one a core, up to 4)', wholeNumber)
    .addOption(
      new Option('--queue <url>', 'have `neurand worker`s do the work, through redis://HOST').conflicts('workers'),
    )
    .addOption(
      new Option(
        '--data-dir <dir>',
        "run a model's nightly audit, and keep the report in a server's data directory",
      ).conflicts(['server', 'source', 'label']),
    );
  addClientOptions(command, 'audit a seeded stream as a server sends it')
    .addHelpText('after', AFTERWORD)
    .action(async (file: string | undefined, flags: AuditFlags) =>
      (await import('./audit/run.ts')).runAudit(file, flags),
    );
}
