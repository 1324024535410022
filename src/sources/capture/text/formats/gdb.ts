// The output of GDB's x command: "0x4048 <buf+8>:" and words in any radix, each after a tab.

import { mostCommon, shareOf } from '../../../tallies.ts';
import type { Reading, ValueStream } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { isFilled, MAJORITY, typicalLines } from '../lines.ts';
import { readDump } from '../scanners/dump.ts';
import type { FramedFormat } from './format.ts';

/** A terminal turns the tabs into blanks, and then only a symbol tells these rows from xxd's. */
const ROW: RegExp = /^\s*0x([\da-f]+)(?: <.*>:|:(?=\t| +0x))((?:\s+-?(?:0x[\da-f]+|\d+))+)\s*$/i;
/** Longer than any row, so that all of it is words. */
const WHOLE_ROW = 4096;

function radixOf(words: string[]): number {
  if (words[0].startsWith('0x')) return 16;
  if (words.every((word) => /^([01]{8})+$/.test(word))) return 2;
  return words.every((word) => word.startsWith('0')) ? 8 : 10;
}

function claims({ cells }: Fields): boolean {
  return shareOf(typicalLines(cells), (line) => ROW.test(line)) >= MAJORITY;
}

function read(fields: Fields, reading: Reading): Promise<ValueStream> {
  const headerLines = fields.cells.findIndex((line) => ROW.test(line));
  const rows = fields.cells.filter(isFilled).flatMap((line) => {
    const [, address, words] = ROW.exec(line) ?? [];
    return address ? [{ address: BigInt(`0x${address}`), words: words.trim().split(/\s+/) }] : [];
  });
  const words = rows.flatMap((row) => row.words);
  const wordRadix = radixOf(words);
  const wordDigits = wordRadix === 16 || wordRadix === 2 ? words[0].replace('0x', '').length : 0;
  const steps = rows
    .slice(1)
    .map(({ address }, above) => Number(address - rows[above].address) / rows[above].words.length);
  const shownBytes = wordDigits ? (wordDigits * Math.log2(wordRadix)) / 8 : mostCommon(steps);
  const layout = {
    offsetRadix: 16,
    wordRadix,
    wordDigits,
    // Any other step is refused by the check of the addresses.
    wordBytes: [2, 4, 8].includes(shownBytes) ? shownBytes : 1,
    wordsWidth: WHOLE_ROW,
    // GDB prints a word's value. Nearly every machine that it debugs stores the low byte first.
    isLittleEndian: true,
    areJoined: false,
    isSigned: words.some((word) => word.startsWith('-')),
  };
  return readDump({ ...fields, headerLines }, layout, reading);
}

export const gdb: FramedFormat = { name: 'hexdump', sign: 'no offsets count the bytes between them', claims, read };
