// Takes the samples out of JSON, such as an API's reply, and writes them as plain lines with their digits unchanged.
import type { JSONScanner } from 'jsonc-parser';
import { counted } from '../../figures.ts';
import { shareOf } from '../../tallies.ts';
import { quoted } from '../quoted.ts';
import { badCapture, type Reading } from '../reading.ts';
import { map } from '../streams.ts';
import { isFilled, MAJORITY, type OpenedText, openText } from './lines.ts';

/** Which list is the longest shows only at the end, so a document is held whole. */
const MOST_CHARACTERS: number = 2 ** 26;
const MOST_DEPTH = 32;
const MOST_LISTS = 256;
/** A list this much shorter than the longest holds settings, not samples. */
const LEAST_SHARE_OF_LONGEST = 0.25;

/** An object that holds a list, or a list that holds objects, lists or text. */
const NESTED: RegExp = /^\s*(\{\s*"[^[]*[:,]\s*\[|\[\s*(\{\s*"|\[|"))/;
/** A comment, or the fence of a block of Markdown. */
const REMARK: RegExp = /^(\/\/|```).*/gm;
const FLAT_RECORD: RegExp = /^\s*[[{][^[{]*[\]}]\s*$/;

/** Flat lists of numbers and lines of flat records are not claimed: they stream, as lists and tables. */
export function isJsonDocument({ lines }: OpenedText): boolean {
  const filled = lines.filter((line) => isFilled(line) && !line.match(REMARK));
  const areRecords = filled.length > 1 && shareOf(filled, (line) => FLAT_RECORD.test(line)) >= MAJORITY;
  return NESTED.test(filled.join('')) && !areRecords;
}

/** The lines of each list, by the keys that lead to it. A list within a list is one line. */
function findLists(scanner: JSONScanner, json: string): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  const path: { isList: boolean; key?: string; row?: string[] }[] = [];
  const add = (line: string): void => {
    const name = path.flatMap(({ key }) => key ?? []).join('.');
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name)?.push(line);
  };
  for (scanner.scan(); scanner.getTokenLength() > 0; scanner.scan()) {
    const token = json.slice(scanner.getTokenOffset(), scanner.getPosition());
    const inner = path.at(-1);
    if (
      scanner.getTokenError() ||
      path.length > MOST_DEPTH ||
      lists.size > MOST_LISTS ||
      !/^([-\d"[\]{}:,]|true$|false$|null$)/.test(token)
    ) {
      throw badCapture(`line ${scanner.getTokenStartLine() + 1}: cannot read this JSON at ${quoted(token)}`);
    }
    if (token === '[') path.push({ isList: true, row: path.some(({ isList }) => isList) ? [] : undefined });
    else if (token === '{') path.push({ isList: false });
    else if (token === ']' || token === '}') {
      if (inner?.row?.length) add(inner.row.join(' '));
      path.pop();
    } else if (token === ',' && inner) inner.key = undefined;
    else if (token !== ':' && inner) {
      const value = token[0] === '"' ? scanner.getTokenValue().replace(/\s/g, ' ') : token;
      if (!inner.isList && inner.key === undefined) inner.key = value;
      else if (inner.row) inner.row.push(value);
      else if (path.some(({ isList }) => isList)) add(value);
    }
  }
  if (path.length > 0) throw badCapture('this JSON is cut short: a list or an object is never closed');
  return lists;
}

/** One list becomes a list of values, and lists of one length become the columns of a table. */
function asLines(lists: Map<string, string[]>, { options, notes }: Reading): string[] {
  const longest = Math.max(0, ...Array.from(lists.values(), ({ length }) => length));
  const titleOf = (name: string): string => name.slice(name.lastIndexOf('.') + 1);
  const named = [...lists].filter(([name]) => [name, titleOf(name)].includes(`${options.column}`));
  const kept =
    named.length === 1 ? named : [...lists].filter(([, { length }]) => length >= LEAST_SHARE_OF_LONGEST * longest);
  const names = kept.map(([name]) => (name === '' ? 'at the top' : quoted(name))).join(', ');
  if (kept.length === 0) throw badCapture('this JSON holds no list of samples');
  const [[, first]] = kept;
  if (kept.some(([, { length }]) => length !== first.length))
    throw badCapture(`the JSON lists ${names} could each hold the samples. Choose one with --column`);
  notes.push(`Read ${counted(first.length, 'item')} of the JSON list ${names}, one a line.`);
  if (kept.length === 1 && named.length === 0) return first;
  const titles = named.length === 1 ? [`${options.column}`] : kept.map(([name]) => titleOf(name));
  return [titles.join('\t'), ...first.map((_, row) => kept.map(([, list]) => list[row]).join('\t'))];
}

export async function readJsonDocument({ text }: OpenedText, reading: Reading): Promise<OpenedText> {
  let json = '';
  for await (const chunk of text) {
    json += chunk;
    if (json.length > MOST_CHARACTERS)
      throw badCapture("a JSON document may have at most 64 MiB. Put its samples one a line, as jq -c '.NAME[]' does");
  }
  json = json.replace(REMARK, '');
  const { createScanner } = await import('jsonc-parser');
  const lines = asLines(findLists(createScanner(json, true), json), reading);
  return openText(
    map([lines], (all) => `${all.join('\n')}\n`),
    reading,
  );
}
