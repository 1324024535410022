// A prediction as the terminal shows it.
import { printable } from '../core/printable.ts';
import { counted, figure } from '../sources/figures.ts';
import type { Prediction } from './predict.ts';

function section(title: string, lines: string[]): string[] {
  return lines.length === 0 ? [] : ['', title, ...lines.map((line) => `  ${line}`)];
}

/** One line for each set of generators of which the same is said. */
function byGenerator<Entry extends { generator: string }>(
  entries: Entry[],
  describe: (entry: Entry) => string,
): string[] {
  const namesOf = new Map<string, string[]>();
  for (const name of new Set(entries.map(({ generator }) => generator))) {
    const said = [...new Set(entries.filter(({ generator }) => generator === name).map(describe))].join('; ');
    namesOf.set(said, [...(namesOf.get(said) ?? []), name]);
  }
  return [...namesOf].map(([said, names]) => `${names.join(', ')}: ${said}`);
}

function notFound({ values, ruledOut, outOfReach }: Prediction): string[] {
  const reachable = outOfReach.filter(({ valuesNeeded }) => valuesNeeded !== null);
  const unreachable = outOfReach.filter(({ valuesNeeded }) => valuesNeeded === null);
  return [
    `NOT FOUND: no known generator was recovered from these ${counted(values, 'value')}. That does not show them to be safe.`,
    ...section(
      'Ruled out, if the values are consecutive draws:',
      byGenerator(ruledOut, ({ method }) => method),
    ),
    ...section(
      'More values would test:',
      byGenerator(reachable, ({ method, valuesNeeded }) => `${method} (${figure(Number(valuesNeeded))})`),
    ),
    ...section(
      'Such values show too little to test:',
      byGenerator(unreachable, ({ method }) => method),
    ),
  ];
}

function found({ generator, madeBy, confirmation, evidenceBits, caveat, next, remedy }: Prediction): string[] {
  return [
    `PREDICTABLE: the values come from ${generator}.`,
    `${madeBy}`,
    `${confirmation} A perfect source would match so well with a chance below 2^-${evidenceBits}.`,
    ...(caveat ? [caveat] : []),
    ...section('Next values:', next),
    '',
    `${remedy}`,
  ];
}

export function renderPrediction(prediction: Prediction): string {
  const lines = prediction.generator === null ? notFound(prediction) : found(prediction);
  return `${lines.map(printable).join('\n')}\n`;
}
