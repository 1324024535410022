import { type Command, InvalidArgumentError, Option } from 'commander';
import { STAGE_NAMES } from '../audit/stages/registry.ts';
import type { AuditFlags } from './audit/run.ts';
import { addClientOptions } from './client-options.ts';
import { byteSize, decimalNumber, list, wholeNumber } from './parsers.ts';
import { addReadingOptions } from './reading-options.ts';

type Parameters = Record<string, number>;

function parameters(text: string, earlier: Parameters = {}): Parameters {
  const settings = list(text).map((setting) => {
    const [, name, value] = /^(\w+)=(\d+)$/.exec(setting) ?? [];
    if (name === undefined) throw new InvalidArgumentError('Expected NAME=NUMBER, such as serialM=8.');
    return [name, Number(value)];
  });
  return { ...earlier, ...Object.fromEntries(settings) };
}

export function addAuditCommand(program: Command): void {
  const command = program
    .command('audit')
    .description('test a capture, a model, a server or a built-in source for flaws in its randomness')
    .argument('[file]', 'a capture, or - for standard input')
    .option('--model <model>', "audit a model: a name, the path of a model folder, or one of a server's")
    .option('--source <name>', 'audit a classic generator or a simulated device, such as mt19937 or lcg:m=2^24')
    .option('--size <size>', 'how much of a model (default: 12.5MB) or a source (4MiB) to audit', byteSize)
    .option('--label <text>', "choose the model's audit key: another label gives fresh data")
    .option('--only <stages>', `run some of: ${STAGE_NAMES.join(', ')}`, list)
    .option('--predictor <names>', 'run these predictors in place of the usual ones', list)
    .option('--effort <level>', "the predictors' budget: quick, standard (default) or full, which runs every network")
    .option('--sequence-bits <count>', 'the length of an SP 800-22 sequence (default: 1000000)', wholeNumber)
    .option('--parameter <name=value>', 'an SP 800-22 parameter, such as serialM=8', parameters)
    .option('--claim <bits>', 'min-entropy per sample for the health tests (default: full entropy)', decimalNumber)
    .option('--no-estimates', "leave out SP 800-90B's entropy estimates")
    .option('--workers <count>', 'the most threads to use (default: one a core, up to 4)', wholeNumber)
    .option('--p-values', "list SP 800-22's rows, with every sequence's p-value")
    .option('--json', 'print the report as JSON')
    .option('--html <file>', 'also write the report as one self-contained page, with pictures')
    .addOption(
      new Option('--queue <url>', 'have `neurand worker`s do the work, through redis://HOST').conflicts('workers'),
    )
    .addOption(
      new Option(
        '--data-dir <folder>',
        "run a model's nightly audit, and keep the report in a server's data folder",
      ).conflicts(['server', 'source', 'label']),
    )
    .addHelpText('after', '\nExit codes: 0 pass, 1 fail, 2 bad usage or input, 3 too little data.');
  addClientOptions(command, 'audit a seeded stream as a server sends it');
  addReadingOptions(command).action(async (file: string | undefined, flags: AuditFlags) =>
    (await import('./audit/run.ts')).runAudit(file, flags),
  );
}
