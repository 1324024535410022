// One token a line, of a known layout.
import { BAD_VALUE, STRAY_IF_BLANK, WRONG_WIDTH } from '../../../../kernels/assembly/captures/codes.ts';
import { counted } from '../../../figures.ts';
import { allocateSymbols, type Symbols } from '../../../samples.ts';
import type { TokenLayout } from '../../../tokens/layout.ts';
import type { Batch, Reading, ValueStream } from '../../reading.ts';
import { inferredAlphabet } from '../../samples/alphabet.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled } from '../lines.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';

/** An empty line, or the brackets of a list. */
const NO_TOKEN: RegExp = /^[[\],;]*$/;

/** Without the quotes and the comma that it has as an item of a list, or the end of a JSON record. */
export function bare(cell: string): string {
  const text = cell.trim();
  const isQuoted = text[0] === '"' || text[0] === "'";
  return (isQuoted && /^(["'])(.*)\1[,}]?$/.exec(text)?.[2]) || (text.endsWith('"}') ? text.slice(0, -2) : text);
}

/** Returns a function that puts the samples of a token at `start`, and says whether all were in the alphabet. */
function samplerOf({
  alphabet,
  sampled,
  places,
  gapAt,
}: TokenLayout): (token: string, symbols: Symbols, start: number) => boolean {
  const symbolOf = new Int32Array(2 ** 16).fill(-1);
  for (let symbol = 0; symbol < alphabet.length; symbol++) symbolOf[alphabet.charCodeAt(symbol)] = symbol;
  const sampledPlaces = Int32Array.from(sampled);
  return (token: string, symbols: Symbols, start: number): boolean => {
    const gap = token.length - places.length;
    let signs = 0;
    for (let index = 0; index < sampledPlaces.length; index++) {
      const place = sampledPlaces[index];
      const symbol = symbolOf[token.charCodeAt(place < gapAt ? place : place + gap)];
      symbols[start + index] = symbol;
      signs |= symbol;
    }
    return signs >= 0;
  };
}

export function readTokens(fields: Fields, layout: TokenLayout, reading: Reading): ValueStream {
  const scanner = new FieldScanner(
    fields,
    { expected: 'a token like those above it', straySign: STRAY_IF_BLANK },
    reading,
  );
  const alphabet = inferredAlphabet(layout.alphabet.length);
  const sample = samplerOf(layout);
  const { sampled, places, isRagged, bits } = layout;

  let shortCount = 0;
  function read(block: FieldBlock): Batch[] {
    const lines = block.text.toString().split('\n');
    const values = allocateSymbols(alphabet.bitsPerSample, Math.min(lines.length * sampled.length, block.text.length));
    const refusal = (line: number, problem: number): Error =>
      scanner.refusalAt(block, Buffer.byteLength(lines.slice(0, line).join('\n')) + Math.min(line, 1), problem);
    let count = 0;
    for (let line = 0; line < lines.length; line++) {
      const token = bare(lines[line]);
      if (token.length < places.length) {
        if (NO_TOKEN.test(token)) continue;
        if (!isRagged && (!block.isLast || lines.slice(line + 1).some(isFilled))) throw refusal(line, WRONG_WIDTH);
        shortCount++;
      } else if (token.length > places.length && !isRagged) throw refusal(line, WRONG_WIDTH);
      else if (sample(token, values, count)) count += sampled.length;
      // With no random part, the samples are a clock's digits, which may go beyond those of the opening.
      else if (bits > 0) throw refusal(line, BAD_VALUE);
    }
    return [{ values: values.subarray(0, count), isInRange: true }];
  }
  async function* batches(): AsyncGenerator<Batch> {
    yield* scanner.scan(read);
    if (shortCount > 0)
      reading.notes.push(`Left out ${counted(shortCount, 'token')} of under ${places.length} characters.`);
  }
  const split = (text: string): string[] =>
    text
      .split('\n')
      .map(bare)
      .filter((token) => !NO_TOKEN.test(token));
  return { format: 'tokens', alphabet, batches: batches(), tokens: layout, ...scanner.writtenBy(split) };
}
