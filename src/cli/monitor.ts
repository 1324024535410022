import type { Command } from 'commander';
import { defaultDataDir } from '../guard/defaults.ts';
import { DEFAULTS } from '../server/settings.ts';
import type { MonitorFlags } from './monitor/run.ts';
import { decimalNumber, list, within } from './parsers.ts';
import { addReadingOptions } from './reading-options.ts';
import { ACCESS_OPTIONS, addOptionRows, DAY_SECONDS, port } from './service-options.ts';

/** With less, the stretch that shows a loop would run to millions of samples. */
const LEAST_CLAIM = 0.001;

export function addCommand(program: Command): void {
  const command = program
    .command('monitor')
    .description('watch a live source, and raise an alarm when it fails')
    .argument('<file>', 'a device, a named pipe or a growing file, or - for standard input')
    .option(
      '--claim <bits>',
      'hold a raw source to this min-entropy a sample (default: uniform samples)',
      within(LEAST_CLAIM, 32, decimalNumber),
    )
    .option(
      '--silence <seconds>',
      'raise an alarm after this long without a sample',
      within(0.1, DAY_SECONDS, decimalNumber),
      10,
    )
    .option('--keep-going', 'go on watching after an alarm')
    .option('--cpu <share>', "the attackers' share of one core", within(0.001, 1, decimalNumber), 0.5)
    .option('--predictor <names>', "papers' networks that join the default predictors, such as rcnn", list)
    .option('--json', 'print each alarm, and the final state, as a line of JSON')
    .option('--http-port <port>', 'serve a status page and metrics; 0 takes any free port', port)
    .action(async (file: string, flags: MonitorFlags) => (await import('./monitor/run.ts')).runMonitor(file, flags));
  addOptionRows(command, {
    'Deployment:': [
      ['--webhook <url>', 'is sent a POST on an alarm'],
      ['--data-dir <dir>', 'holds the samples around each alarm', undefined, defaultDataDir()],
      ['--host <address>', 'of the page; any but loopback needs a token and TLS', undefined, DEFAULTS.host],
    ],
    ...ACCESS_OPTIONS,
  });
  addReadingOptions(command);
}
