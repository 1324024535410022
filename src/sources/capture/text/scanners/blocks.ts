// Cuts a text into blocks for the kernel, at the same places however the text arrived, unless it is live.
import { BLOCK_BYTES } from '../../../../kernels/assembly/captures/codes.ts';
import type { Text } from '../decode.ts';

const LINE_FEED = 10;
const CARRIAGE_RETURN = 13;
/** No number is longer, so a longer run without a separator is digits, which can be cut anywhere. */
const LONGEST_VALUE = 512;

export interface Block {
  /** They last until the next block is asked for. */
  bytes: Buffer;
  isLast: boolean;
  isUnfinished: boolean;
}

export interface OpeningShape {
  longestLine: number;
  isOneLine: boolean;
}

function afterLastLine(bytes: Buffer): number {
  return bytes.lastIndexOf(LINE_FEED) + 1 || bytes.lastIndexOf(CARRIAGE_RETURN) + 1;
}

/** Between two values of a long line. A comma may be a decimal mark, so it is the last resort. */
function withinLine(bytes: Buffer): number {
  const tail = bytes.subarray(-LONGEST_VALUE);
  const separator = [' ', '\t', ';', '\\', ','].map((mark) => tail.lastIndexOf(mark)).find((index) => index !== -1);
  return separator === undefined ? bytes.length : bytes.length - tail.length + separator;
}

export async function* blocksOf(
  text: Text,
  isLive: boolean,
  { longestLine, isOneLine }: OpeningShape,
): AsyncGenerator<Block> {
  const block = Buffer.alloc(BLOCK_BYTES);
  let filled = 0;
  function* take(length: number): Generator<Block> {
    if (length > 0) yield { bytes: block.subarray(0, length), isLast: false, isUnfinished: false };
    block.copyWithin(0, length, filled);
    filled -= length;
  }

  for await (const chunk of text) {
    const bytes = Buffer.from(chunk);
    for (let position = 0; position < bytes.length; ) {
      // A full block waits for more text, so that the last is known to be the last.
      if (filled === BLOCK_BYTES) yield* take(afterLastLine(block) || withinLine(block));
      const copied = bytes.copy(block, filled, position);
      position += copied;
      filled += copied;
    }
    const held = block.subarray(0, filled);
    if (isLive) yield* take(afterLastLine(held) || (isOneLine ? withinLine(held) : 0));
  }

  // Empty lines, and a list's last bracket, stand for no lost sample when they come at the end.
  const tail = block.toString('latin1', Math.max(filled - LONGEST_VALUE, 0), filled);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: Ctrl-Z ends a DOS file.
  const rest = block.subarray(0, filled - (/(?<=[\r\n])[\s\]};\x1a]*$/.exec(tail)?.[0].length ?? 0));
  const lastLine = afterLastLine(rest);
  const mayBeCut = !isOneLine && lastLine < rest.length && rest.length - lastLine <= longestLine;
  if (mayBeCut && lastLine > 0) yield { bytes: rest.subarray(0, lastLine), isLast: false, isUnfinished: false };
  yield { bytes: mayBeCut ? rest.subarray(lastLine) : rest, isLast: true, isUnfinished: mayBeCut };
}
