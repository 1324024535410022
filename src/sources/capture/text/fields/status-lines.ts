// Devices print messages among their samples: "rate = 181 per minute". One that recurs is left out, and counted.
// One that comes only once cannot be told from a garbled sample, and is refused.
import { counted } from '../../../figures.ts';
import { mostCommon, shareOf, tally } from '../../../tallies.ts';
import { quoted } from '../../quoted.ts';
import { isFilled, isLostValue, MAJORITY, valuesOf } from '../lines.ts';
import { areNumbers, kindOf } from './kind.ts';

/** Three letters in a row, or a label such as "T=". */
const WORD: RegExp = /(?<![\p{L}\d])(\p{L}{3}[\p{L}\d_]*|\p{L}[\p{L}\d_]*(?=\s?[=:]))/gu;
const HEX: RegExp = /^[\da-f]+$/i;
/** Lines such as "-----". A shorter run of marks may stand for a lost sample. */
export const RULES: RegExp = /^ *[-=*_~+.]{3,} *$/gm;
/** A message too short for a word, such as "OK", or a rule. It stands alone, or after a log's prefix. */
const TERSE_MESSAGE: RegExp = /^(?:[^,;\t|]*[>\]:] *)?(?:([a-z]{2})[.!]?|([-=*_~+.]{3})[-=*_~+.]*)$/i;
/** A device often signs off, and a database's client counts its rows. Each does so once. */
const SIGN_OFF: RegExp = /\b(done|end|finished|completed?)\b\D*$|^\(?\d+ rows?\b/i;
/** Lines with no word are the samples if they are this share of all: a device may print several messages for each. */
const LEAST_SHARE_OF_BARE_LINES = 0.25;
/** Labelled lines must be more than half, or two channels that alternate would be taken for a channel and its status. */
const LEAST_SHARE_OF_LABELLED_LINES = 0.55;
/** A rarer word in the opening may be a message that recurs only later. */
const LEAST_SHARE_OF_SAMPLE_WORD = 0.02;
const MOST_MESSAGES = 64;
const MOST_CHARACTERS = 200;

function wordsOf(line: string): string[] {
  return (line.slice(0, MOST_CHARACTERS).match(WORD) ?? []).filter((word) => !HEX.test(word));
}

function terseMessageOf(line: string): string | undefined {
  const [, word, rule] = TERSE_MESSAGE.exec(line.trim().slice(0, MOST_CHARACTERS)) ?? [];
  return rule ?? (word === undefined || HEX.test(word) || isLostValue(word) ? undefined : word);
}

/** Only among numbers are they messages. Among other words, "no" is a sample. */
function withoutTerseMessages(lines: string[]): string[] {
  const messages = lines.map(terseMessageOf);
  const counts = tally(messages);
  const rest = lines.map((line, index) => (messages[index] && Number(counts.get(messages[index])) > 1 ? '' : line));
  return counts.size > 1 && areNumbers(valuesOf(rest)) ? rest : lines;
}

function fieldMarksOf(line: string): number {
  return line.replace(/[^,;\t|]+/g, '').length;
}

/** A test for the lines that are samples like the `bare` ones, as "yes" is beside "no", which is too short for a word. */
function likenessTest(bare: string[], lineCount: number): (line: string) => boolean {
  if (bare.length === 0 || bare.length >= MAJORITY * lineCount) return () => false;
  const rows = bare.map((line) => valuesOf([line]));
  const kind = kindOf(rows.flatMap((row) => row.slice(-1)));
  const valueCount = mostCommon(rows.map(({ length }) => length));
  return (line) => (kind === 'label' || kind === 'token') && valuesOf([line]).length === valueCount;
}

function withoutWordedMessages(lines: string[]): string[] {
  const filled = lines.filter(isFilled);
  const wordings = new Map(filled.map((line) => [line, wordsOf(line).join(' ')]));
  const wordingOf = (line: string): string => wordings.get(line) ?? '';
  const counts = tally(filled.map(wordingOf));
  const isRun = (line: string): boolean => !/\S[\s=:]/.test(line.trim());
  const usual =
    (counts.get('') ?? 0) >= LEAST_SHARE_OF_BARE_LINES * filled.length ? '' : mostCommon(filled.map(wordingOf));
  // The letters of tokens and labels are no words, but such samples hold no blank.
  const areRuns = usual !== '' && shareOf(filled, isRun) >= LEAST_SHARE_OF_LABELLED_LINES;
  if (usual !== '' && !areRuns && Number(counts.get(usual)) < LEAST_SHARE_OF_LABELLED_LINES * filled.length)
    return lines;

  const usualMarks = mostCommon(
    filled.filter((line) => (areRuns ? isRun(line) : wordingOf(line) === usual)).map(fieldMarksOf),
  );
  const isLikeBare = likenessTest(usual === '' ? filled.filter((line) => wordingOf(line) === '') : [], filled.length);
  const isStatus = (line: string): boolean => {
    const wording = wordingOf(line);
    const isRow = usualMarks > 0 && fieldMarksOf(line) === usualMarks;
    return (
      wording !== '' &&
      !isRow &&
      !isLikeBare(line) &&
      Number(counts.get(wording)) > 1 &&
      !isLostValue(line.trim()) &&
      (areRuns ? !isRun(line) : wording !== usual)
    );
  };
  return lines.map((line) => (isStatus(line) ? '' : line));
}

/** Empties the status lines of an opening, so that they do not sway the layout. */
export function withoutStatusLines(lines: string[]): string[] {
  return withoutTerseMessages(withoutWordedMessages(lines));
}

/** Judges the lines of a whole text that do not fit its layout. */
export class StatusLines {
  /** By the first word that no line of samples has. */
  readonly #messages: Map<string, { count: number; text: string; line: number; refusal(): Error }> = new Map();
  readonly #sampleWords: Set<string>;
  readonly #headerWords: Set<string>;

  constructor(sampleLines: string[], header: string[]) {
    const leastCount = Math.max(2, LEAST_SHARE_OF_SAMPLE_WORD * sampleLines.length);
    this.#sampleWords = new Set(
      [...tally(sampleLines.flatMap(wordsOf))].flatMap(([word, count]) => (count >= leastCount ? [word] : [])),
    );
    this.#headerWords = new Set(header.flatMap((line) => [...wordsOf(line), terseMessageOf(line) ?? '']));
  }

  /** Throws the refusal at once if the line cannot be a message. */
  add(text: string, line: number, refusal: () => Error): void {
    const word = wordsOf(text).find((each) => !this.#sampleWords.has(each)) ?? terseMessageOf(text);
    if (word === undefined || valuesOf([text]).some(isLostValue)) throw refusal();
    const message = this.#messages.get(word) ?? { count: 0, text, line, refusal };
    message.count++;
    this.#messages.set(word, message);
    if (this.#messages.size > MOST_MESSAGES) throw this.#firstLoneMessage(Number.POSITIVE_INFINITY) ?? refusal();
  }

  #firstLoneMessage(lastSampleLine: number): Error | undefined {
    for (const [word, { count, text, line, refusal }] of this.#messages) {
      const signsOff = line > lastSampleLine && SIGN_OFF.test(text);
      if (count === 1 && !this.#headerWords.has(word) && !signsOff) return refusal();
    }
    return undefined;
  }

  /** The note on them, if there were any. */
  finish(lastSampleLine: number): string[] {
    const refusal = this.#firstLoneMessage(lastSampleLine);
    if (refusal) throw refusal;
    const messages = [...this.#messages.values()];
    const count = messages.reduce((sum, message) => sum + message.count, 0);
    return count === 0 ? [] : [`Skipped ${counted(count, 'status line')}, such as ${quoted(messages[0].text)}.`];
  }
}
