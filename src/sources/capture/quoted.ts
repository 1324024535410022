import { printable } from '../../core/printable.ts';

const MOST_QUOTED_CHARACTERS = 60;

/** A capture's own text, made safe and short enough for a message. */
export function quoted(text: string): string {
  const shown = text.length > MOST_QUOTED_CHARACTERS ? `${text.slice(0, MOST_QUOTED_CHARACTERS)}...` : text;
  return `"${printable(shown.replaceAll('\t', ' '))}"`;
}
