import type { Panel } from '../../audit/stages/view.ts';
import type { RestartLines, RestartSection } from '../restart-test.ts';
import { bits, note, outcomeOf } from './items.ts';

export function restartPanel(restart: RestartSection): Panel {
  const { rows, columns, cutoff } = restart;
  const title = 'Restart test';
  if (!rows || !columns) return { title, items: [outcomeOf(restart)] };
  const row = (name: string, line: string, { fullest, estimate }: RestartLines): string[] => [
    name,
    `${fullest.count}, in ${line} ${fullest.line + 1}`,
    `${cutoff}`,
    estimate === null ? '-' : bits(estimate),
  ];
  return {
    title,
    items: [
      outcomeOf(restart),
      {
        kind: 'table',
        headings: ['Read by', 'Most of one value', 'May be at most', 'Bits a sample'],
        rows: [row('Rows', 'restart', rows), row('Columns', 'sample', columns)],
      },
      note(
        'A row is one restart, and a column is the same sample of every restart. Each must keep half of the entropy.',
      ),
    ],
  };
}
