// The options that the audit's stages declare, as commander's.
import { InvalidArgumentError, Option } from 'commander';
import { STAGES } from '../../audit/stages/registry.ts';
import type { Flag } from '../../audit/stages/stage.ts';
import { decimalNumber, list, wholeNumber } from '../parsers.ts';

function settings(text: string, earlier: Record<string, number> = {}): Record<string, number> {
  const pairs = list(text).map((setting) => {
    const [, name, value] = /^(\w+)=(\d+)$/.exec(setting) ?? [];
    if (name === undefined) throw new InvalidArgumentError('Expected NAME=NUMBER, such as serialM=8.');
    return [name, Number(value)];
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

const PARSERS: Record<NonNullable<Flag['value']>, (text: string, earlier: never) => unknown> = {
  'whole number': wholeNumber,
  decimal: decimalNumber,
  list,
  settings,
};

/** Its value goes by its name in `audit()`, which may differ from the flag's. */
class StageOption extends Option {
  readonly #name: string;

  constructor(name: string, { usage, help, value }: Flag) {
    super(usage, help);
    this.#name = name;
    if (value) this.argParser((text, earlier) => PARSERS[value](text, earlier as never));
  }

  override attributeName(): string {
    return this.#name;
  }
}

export function stageOptions(): Option[] {
  return STAGES.flatMap(({ stage }) =>
    Object.entries<Flag>(stage.flags).map(([name, flag]) => new StageOption(name, flag)),
  );
}
