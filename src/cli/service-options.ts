// Options of the commands that run without end: `serve` and `monitor`.
import { type Command, InvalidArgumentError, Option } from 'commander';
import { list, wholeNumber, within } from './parsers.ts';
import { withVariable } from './variables.ts';

export type OptionRow = [
  flags: string,
  description: string,
  parse?: (text: string, earlier: never) => unknown,
  byDefault?: unknown,
];

export const DAY_SECONDS = 86_400;

export const port: (text: string) => number = within(0, 65535, wholeNumber);

/** Commander would take any value of the variable, "false" included, for true. */
function trueOrFalse(text: string): boolean {
  if (!/^(true|false|1|0)$/i.test(text)) throw new InvalidArgumentError('Expected true or false.');
  return /^(true|1)$/i.test(text);
}

export const ACCESS_OPTIONS: Record<string, OptionRow[]> = {
  'Access (tokens may also be in NEURAND_TOKENS):': [
    ['--token-file <file>', 'one token a line; changes apply without a restart'],
    ['--tls-cert <file>', 'a PEM certificate chain; changes apply without a restart'],
    ['--tls-key <file>', 'its PEM key'],
    ['--behind-tls-proxy [true|false]', 'state that a proxy ends TLS', trueOrFalse],
    ['--allow-origin <origins>', 'the origins whose pages may call the server', list],
  ],
};

/** Under their headings. Each is also an environment variable. */
export function addOptionRows(command: Command, groups: Record<string, OptionRow[]>): void {
  for (const [heading, rows] of Object.entries(groups)) {
    for (const [flags, description, parse, byDefault] of rows) {
      const option = withVariable(new Option(flags, description)).helpGroup(heading).default(byDefault);
      command.addOption(parse ? option.argParser(parse as (text: string) => unknown) : option);
    }
  }
}

/** Never an option, since every user of a machine can read its command lines. Child processes have no use for it. */
export function takeTokens(): string[] | undefined {
  const tokens = process.env.NEURAND_TOKENS?.split(/[\s,]+/).filter(Boolean);
  delete process.env.NEURAND_TOKENS;
  return tokens;
}
