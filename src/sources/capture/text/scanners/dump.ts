// Rows of words, each after the offset of its first byte.
import { STRAY_IF_OPENING_LETTER } from '../../../../kernels/assembly/captures/codes.ts';
import type { WordFormat } from '../../options.ts';
import type { Batch, Reading, ValueStream } from '../../reading.ts';
import { map, open } from '../../streams.ts';
import { readBytes } from '../../words/bytes.ts';
import { findWordLayout } from '../../words/layout.ts';
import { readWords, wordBytesOf } from '../../words/words.ts';
import type { Fields } from '../fields/index.ts';
import { setClasses } from './classes.ts';
import { type FieldBlock, FieldScanner } from './field-scanner.ts';

export interface DumpLayout {
  offsetRadix: number;
  wordRadix: number;
  /** 0 for words that have no leading zeros. */
  wordDigits: number;
  wordBytes: number;
  /** From the end of the offset to the end of a full row's last word. */
  wordsWidth: number;
  isLittleEndian: boolean;
  /** Whether no blanks part the words. */
  areJoined: boolean;
  isSigned: boolean;
}

/** The words that the samples are, if they are not bytes: signed or narrow words as shown, or any that are plain. */
function sampleWords(
  start: Uint8Array,
  { wordBytes, isSigned, isLittleEndian }: DumpLayout,
  { options }: Reading,
): WordFormat | undefined {
  const shown =
    `${isSigned ? 'i' : 'u'}${8 * wordBytes}${wordBytes === 1 ? '' : isLittleEndian ? 'le' : 'be'}` as WordFormat;
  if (isSigned) return shown;
  if (options.bits !== undefined && options.bits <= 8) return undefined;
  const found = findWordLayout(start);
  if (found && (found.isPlain || wordBytesOf(found.format) === wordBytes)) return found.format;
  return options.bits !== undefined && wordBytes > 1 ? shown : undefined;
}

export async function readDump(fields: Fields, layout: DumpLayout, reading: Reading): Promise<ValueStream> {
  const { offsetRadix, wordRadix, wordDigits, wordBytes, wordsWidth, isLittleEndian, areJoined } = layout;
  const shown = wordBytes === 1 ? 'bytes' : `${isLittleEndian ? 'little' : 'big'}-endian ${8 * wordBytes}-bit words`;
  reading.notes.push(
    `Read the bytes of a dump that shows ${shown}, and checked its offsets (in radix ${offsetRadix}).`,
  );
  const scanner = new FieldScanner(fields, { expected: 'part of a dump', straySign: STRAY_IF_OPENING_LETTER }, reading);
  const { kernel } = scanner;
  setClasses(scanner, 16);

  /** The kernel holds each row back until the next offset confirms it. */
  let lastRow: Batch[] = [];
  function* read({ text, isLast, isUnfinished }: FieldBlock): Generator<Batch> {
    // In case this line turns out to be cut short.
    const heldLength = isUnfinished ? kernel.finishDump() : 0;
    if (heldLength > 0) lastRow = [scanner.outputBytes(heldLength)];
    do
      yield scanner.outputBytes(
        kernel.scanDump(
          text.length,
          offsetRadix,
          wordRadix,
          wordDigits,
          wordBytes,
          wordsWidth,
          isLittleEndian,
          areJoined,
        ),
      );
    while (kernel.resumeAddress.value !== 0);
    if (isLast) lastRow = [scanner.outputBytes(kernel.finishDump())];
  }
  async function* batches(): AsyncGenerator<Batch> {
    yield* scanner.scan(read);
    yield* lastRow;
  }
  const memory = await open(
    map(batches(), ({ values }) => values as Uint8Array),
    reading,
  );
  const words = sampleWords(memory.start, layout, reading);
  if (words === undefined) return readBytes('hexdump', memory.bytes, reading);
  reading.notes.push(`Read those bytes as ${words} samples.`);
  return { ...readWords(memory, words, reading), format: 'hexdump' };
}
