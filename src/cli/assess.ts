import type { Command } from 'commander';
import type { AssessFlags } from './assess/run.ts';
import { decimalNumber, wholeNumber } from './parsers.ts';
import { addReadingOptions } from './reading-options.ts';

const AFTERWORD = `
Examples:
  neurand assess raw.bin
  neurand assess raw.bin --claim 0.8 --restarts restarts.bin --conditioner sha-256 --html report.html
  neurand assess raw.csv --iid --nist-files upload

Exit codes: 0 pass, 1 fail, 2 bad usage or input, 3 too little data.`;

export function addCommand(program: Command): void {
  const command = program
    .command('assess')
    .description("estimate a noise source's entropy by the rules of NIST SP 800-90B")
    .argument('<file>', 'a capture of 1,000,000 raw samples or more, or - for standard input')
    .optionsGroup('The assessment:')
    .option('--claim <bits>', 'the min-entropy per sample that your model of the source gives', decimalNumber)
    .option('--iid', 'test whether the samples are independent and identically distributed, and if so use that track')
    .option('--restarts <file>', 'a capture of 1,000 restarts of 1,000 samples, for the restart test')
    .option('--ais31', "also run AIS 31's tests T1 to T4")
    .option('--effort <level>', "the predictors' budget: quick, standard (default) or full")
    .option('--no-predictors', "leave out neurand's own predictors")
    .optionsGroup('Conditioning:')
    .option('--conditioner <name>', 'a function such as sha-256, hmac-sha-256 or cmac-aes; or vetted, or unvetted')
    .option('--conditioner-in <bits>', 'bits in for each output (default: enough for full entropy)', wholeNumber)
    .option('--conditioner-out <bits>', "bits out (default: the named function's)", wholeNumber)
    .option('--conditioner-width <bits>', 'its narrowest internal width (default: that of its output)', wholeNumber)
    .option('--conditioned <file>', "a capture of an unvetted function's output")
    .option('--conditioned-entropy <bits>', 'or the min-entropy per bit of that output', decimalNumber);
  addReadingOptions(command)
    .optionsGroup('The report:')
    .option('--html <file>', 'also write it as one self-contained page, fit to print')
    .option('--json', 'print it as JSON')
    .option('--nist-files <folder>', "write the one-sample-a-byte files that NIST's validation takes")
    .addHelpText('after', AFTERWORD)
    .action(async (file: string, flags: AssessFlags) => (await import('./assess/run.ts')).runAssess(file, flags));
}
