// Serial monitors and loggers put the same thing before every sample: "12:00:01.250 -> ", "I (512) adc: ", "value=".
import { ANY_WORD } from '../../../../kernels/assembly/captures/codes.ts';
import { mostCommon, shareOf } from '../../../tallies.ts';
import { LEAST_FOR_PATTERN, MAJORITY, typicalLines } from '../lines.ts';

const MOST_PREFIX_CHARACTERS = 120;
const WILDCARD: string = String.fromCharCode(ANY_WORD);

/** A colon within a time or between hex pairs ends no prefix. */
const PREFIX: RegExp =
  /^.*(?:[>\]=]|:(?= )|(?<=[g-z"]|[a-z]{3}|[g-z]\d):|\d:\d\d:\d\d(?:[.,]\d+)?(?= ))\s*(?=[^\s=,;])/i;
const LABELLED_NUMBER: RegExp = /(?<![\w:-])[a-z_]*[g-z_]\w*\s*[:=]\s*[-+]?\d/gi;
const RUN: RegExp = /[a-z\d]+/gi;
/** A number, a counter with a letter before it, or the name of a day or a month. */
const VARYING_RUN: RegExp = /^\d|\d{3}|^(Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)$/;

export interface LogPrefix {
  /** For the kernel's matcher. */
  template: string;
  example: string;
  /** The lines without it; those that lack it are emptied. */
  rests: string[];
}

function prefixOf(line: string): string {
  let start = line.trim().slice(0, MOST_PREFIX_CHARACTERS);
  // Several labelled numbers are columns to choose from, and the fields of a table are no prefix either.
  const labels = [...start.matchAll(LABELLED_NUMBER)];
  if (labels.length > 1) start = start.slice(0, labels[0].index + 1);
  const prefix = PREFIX.exec(start)?.[0] ?? '';
  return /[,;\t|]/.test(prefix.trimEnd().replace(/\[\D*\]|:\d\d,\d{3}\b/g, '')) ? '' : prefix;
}

/** The prefix with a wildcard for each run of letters and digits. Blanks may pad a number to any width. */
function skeletonOf(prefix: string): string {
  return prefix
    .replace(RUN, WILDCARD)
    .replace(/([[(#])\s*/g, '$1 ')
    .replace(/\s*$|\s+/g, ' ')
    .replace(/ +/g, ' ');
}

/** Counters, dates and times vary. A name such as "ch1" does not, or two channels would be merged. */
function templateOf(prefixes: string[], skeleton: string): string {
  const runs = prefixes.map((prefix) => prefix.match(RUN) ?? []);
  let place = 0;
  return skeleton.replaceAll(WILDCARD, () => {
    const column = runs.map((each) => each[place]);
    place++;
    const usual = mostCommon(column);
    return VARYING_RUN.test(usual) || new Set(column).size > LEAST_FOR_PATTERN ? WILDCARD : usual;
  });
}

export function findLogPrefix(lines: string[]): LogPrefix | undefined {
  const prefixes = typicalLines(lines).map(prefixOf);
  if (shareOf(prefixes, (prefix) => prefix !== '') < MAJORITY) return undefined;
  const skeleton = mostCommon(prefixes.filter(Boolean).map(skeletonOf));
  const alike = prefixes.filter((prefix) => skeletonOf(prefix) === skeleton);
  // Passwords hold the same marks, but each in other places.
  if (alike.length < prefixes.length / 2) return undefined;
  const template = templateOf(alike, skeleton);
  const escaped = template.replace(/[^\w\s]/g, (mark) =>
    mark === WILDCARD ? '[a-zA-Z\\d]+(?![a-zA-Z\\d])' : `\\${mark}`,
  );
  const pattern = new RegExp(`^\\s*${escaped.replaceAll(' ', '\\s*')}`);
  return {
    template,
    example: alike.find((prefix) => pattern.test(prefix)) ?? '',
    rests: lines.map((line) => (pattern.test(line) ? line.replace(pattern, '') : '')),
  };
}
