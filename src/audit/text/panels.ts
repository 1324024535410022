import { printable } from '../../core/printable.ts';
import type { Item, Panel } from '../stages/view.ts';
import { table } from './table.ts';

function linesOf(item: Item): string[] {
  switch (item.kind) {
    case 'finding':
    case 'note':
      return [`  ${item.text}`];
    case 'list':
      return [...(item.lead ? [`  ${item.lead}`] : []), ...item.entries.map((entry) => `  - ${entry}`)];
    case 'table':
      return table([item.headings, ...item.rows]);
    case 'charts':
      return [];
  }
}

/** A panel may quote the input, which must not reach a terminal as control codes. */
export function panelLines({ title, items }: Panel): string[] {
  const lines = items.flatMap(linesOf);
  return lines.length === 0 ? [] : [`${title}:`, ...lines].map(printable);
}

/** Sets a blank line between those that are not empty. */
export function joinParagraphs(paragraphs: string[][]): string {
  return paragraphs
    .filter((lines) => lines.length > 0)
    .map((lines) => `${lines.join('\n')}\n`)
    .join('\n');
}
