// Feeds a text to the kernel a block at a time. The kernel leaves only the fields of samples, for a format to read.
import { NeurandError } from '../../../../core/error.ts';
import * as codes from '../../../../kernels/assembly/captures/codes.ts';
import { loadKernel } from '../../../../kernels/load.ts';
import { counted } from '../../../figures.ts';
import { quoted } from '../../quoted.ts';
import type { Batch, Reading, Written } from '../../reading.ts';
import type { Fields } from '../fields/index.ts';
import { RULES, StatusLines } from '../fields/status-lines.ts';
import { isFilled, lineNumber, longest, SPREADSHEET_ERRORS } from '../lines.ts';
import { LineRefusal } from '../skip-advice.ts';
import { blocksOf } from './blocks.ts';
import { explain } from './problems.ts';

type Address =
  | 'raw'
  | 'text'
  | 'output'
  | 'valueLines'
  | 'lowWords'
  | 'classes'
  | 'templates'
  | 'columns'
  | 'strays'
  | 'problemAddress'
  | 'resumeAddress';
type Counter = 'problem' | 'problemLine' | 'lineCount' | 'remarkCount' | 'strayCount' | 'spareBitCount';
type Scan = 'selectText' | 'scanDigits' | 'scanNumbers' | 'scanDump' | 'finishDump';
type Kernel = Record<Address | Counter, { value: number }> &
  Record<Scan, (...settings: (number | boolean)[]) => number>;

const LINE_FEED = 10;
/** How much of the fields is kept for `written`. */
const MOST_WRITTEN_BYTES: number = 2 ** 24;
/** Enough of a line for a message. */
const SHOWN_BYTES = 256;

export interface FieldBlock {
  /** The fields of whole lines, each line ended by a line feed. Only a line that is longer than a block is cut. */
  text: Buffer;
  /** Whether the text ends with it. */
  isLast: boolean;
  /** Whether it is a last line that has no ending. If reading it fails, it was cut short, and is left out. */
  isUnfinished: boolean;
}

export interface Notation {
  /** Completes "expected ...". */
  expected: string;
  /** One of the kernel's STRAY codes. */
  straySign: number;
}

export class FieldScanner {
  readonly kernel: Kernel;
  readonly memory: Buffer<ArrayBuffer>;
  /** Of the lines so far, those that are neither header, remark nor status. */
  bodyLineCount = 0;
  readonly #fields: Fields;
  readonly #notation: Notation;
  readonly #reading: Reading;
  readonly #statusLines: StatusLines;
  readonly #written: Buffer[] = [];
  /** The copy among them of the block that is being read. */
  #keptBlock: Buffer | undefined;
  #writtenBytes = 0;
  #linesBefore = 0;
  #remarkCount = 0;
  #lastSampleLine = 0;

  constructor(fields: Fields, notation: Notation, reading: Reading) {
    const kernel = loadKernel<Kernel>('captures');
    this.kernel = kernel;
    this.memory = Buffer.from(kernel.memory.buffer);
    this.#fields = fields;
    this.#notation = notation;
    this.#reading = reading;
    const { lines, cells, headerLines, remarkMarks, prefix, table } = fields;
    this.#setTemplates(codes.REMARK_SLOT, remarkMarks);
    this.#setTemplates(codes.NOT_REMARK_SLOT, SPREADSHEET_ERRORS);
    this.#setTemplates(codes.LINE_PREFIX_SLOT, [prefix?.template ?? '']);
    this.#setTemplates(codes.CELL_PREFIX_SLOT, table?.cellPrefixes ?? []);
    new Int32Array(this.memory.buffer, kernel.columns.value, codes.MOST_COLUMNS).set(table?.columns ?? []);

    const header = lines.slice(0, headerLines).filter(isFilled);
    const lastOfHeader = header.at(-1)?.trim();
    if (lastOfHeader)
      reading.notes.push(`Skipped a header of ${counted(header.length, 'line')}, ending in ${quoted(lastOfHeader)}.`);
    this.#statusLines = new StatusLines(
      lines.filter((_, index) => index >= headerLines && isFilled(cells[index])),
      header,
    );
  }

  #setTemplates(slot: number, templates: string[]): void {
    this.memory.write(
      templates.join('\0'),
      this.kernel.templates.value + slot * codes.SLOT_BYTES,
      codes.SLOT_BYTES - 2,
    );
  }

  /** Calls `read` on each block, while its text is in the kernel. */
  async *scan(read: (block: FieldBlock) => Iterable<Batch>): AsyncGenerator<Batch> {
    const { kernel, memory } = this;
    const { text, lines, cells } = this.#fields;
    const { notes, pace } = this.#reading;
    const opening = { longestLine: longest(lines.slice(0, -1)), isOneLine: cells.filter(isFilled).length <= 1 };
    for await (const { bytes, isLast, isUnfinished } of blocksOf(text, pace === 'live', opening)) {
      memory.set(bytes, kernel.raw.value);
      if (isLast) memory[kernel.raw.value + bytes.length] = LINE_FEED;
      try {
        const block = this.#select(bytes.length + Number(isLast && bytes.at(-1) !== LINE_FEED), isUnfinished);
        for (const batch of read({ text: block, isLast, isUnfinished })) yield batch;
        if (isUnfinished) this.#keep(block);
      } catch (error) {
        if (!isUnfinished || !(error instanceof NeurandError)) throw error;
        notes.push(`Left out the last line, ${quoted(bytes.toString().trim())}, which is cut short.`);
        this.bodyLineCount--;
      }
      this.#linesBefore += kernel.lineCount.value;
    }
    if (this.#remarkCount > 0) notes.push(`Skipped ${counted(this.#remarkCount, 'comment line')} below the header.`);
    notes.push(...this.#statusLines.finish(this.#lastSampleLine));
  }

  #select(rawLength: number, isUnfinished: boolean): Buffer {
    const { kernel, memory } = this;
    const { headerLines, table } = this.#fields;
    const linesToSkip = Math.min(Math.max(headerLines - this.#linesBefore, 0), rawLength);
    const layout = table
      ? [
          table.separator.charCodeAt(0),
          table.columns.length,
          table.leastFields,
          table.mostFields,
          table.opensWithNumber,
        ]
      : [0, 0, 0, 0, false];
    const length = this.checked(kernel.selectText(rawLength, linesToSkip, this.#notation.straySign, ...layout));
    const text = memory.subarray(kernel.text.value, kernel.text.value + length);

    const [lineCount, remarkCount, strayCount] = [
      kernel.lineCount.value,
      kernel.remarkCount.value,
      kernel.strayCount.value,
    ];
    this.#remarkCount += remarkCount;
    this.bodyLineCount += lineCount - Math.min(linesToSkip, lineCount) - remarkCount - strayCount;
    const lastFilled = text.findLastIndex((byte) => byte > 32);
    if (lastFilled !== -1)
      this.#lastSampleLine = this.lineOf(
        lineCount - text.subarray(lastFilled).filter((byte) => byte === LINE_FEED).length,
      );

    const strays = new Int32Array(memory.buffer, kernel.strays.value, 3 * strayCount);
    for (let at = 0; at < strays.length; at += 3) {
      const [line, shown, problem] = [this.lineOf(strays[at]), this.#restOfLine(strays[at + 1]), strays[at + 2]];
      const refusal = (): Error => this.#refusal(line, problem, shown);
      if (isUnfinished) throw refusal();
      this.#statusLines.add(shown, line, refusal);
    }
    if (!isUnfinished) this.#keep(text);
    return text;
  }

  /** Blanks the rules of a block, such as "-----", which the kernel takes for bad numbers. Says whether it had any. */
  takeOutRules({ text, isUnfinished }: FieldBlock): boolean {
    if (isUnfinished) return false;
    const rules = [...text.toString('latin1').matchAll(RULES)];
    let [lineOfBlock, at] = [0, 0];
    for (const { 0: rule, index } of rules) {
      for (; at < index; at++) if (text[at] === LINE_FEED) lineOfBlock++;
      const [line, shown] = [this.lineOf(lineOfBlock), rule.trim()];
      this.#statusLines.add(shown, line, () => this.#refusal(line, codes.BAD_VALUE, shown));
      text.fill(' ', index, index + rule.length);
    }
    this.bodyLineCount -= rules.length;
    this.#keptBlock?.set(text);
    return rules.length > 0;
  }

  #keep(text: Buffer): void {
    this.#keptBlock = this.#writtenBytes < MOST_WRITTEN_BYTES ? Buffer.from(text) : undefined;
    if (!this.#keptBlock) return;
    this.#written.push(this.#keptBlock);
    this.#writtenBytes += text.length;
  }

  /** The first values that have been scanned, as `split` finds them in the text of their fields. */
  writtenBy(split: (text: string) => string[]): Written {
    const written = (most: number): string[] => {
      let values: string[] = [];
      for (const text of this.#written) if (values.length < most) values = values.concat(split(text.toString()));
      return values.slice(0, most);
    };
    return { written, isWrittenWhole: (): boolean => this.#writtenBytes < MOST_WRITTEN_BYTES };
  }

  lineOf(lineOfBlock: number): number {
    return lineNumber(this.#linesBefore + lineOfBlock, this.#reading.options);
  }

  /** A copy of the bytes that a scan of the kernel has put out. */
  outputBytes(result: number): Batch {
    const start = this.kernel.output.value;
    return { values: new Uint8Array(this.memory.buffer.slice(start, start + this.checked(result))) };
  }

  /** The result of a scan of the kernel, unless it reports a problem. */
  checked(result: number): number {
    if (result >= 0) return result;
    const { problem, problemLine, problemAddress } = this.kernel;
    throw this.#refusal(this.lineOf(problemLine.value), problem.value, this.#restOfLine(problemAddress.value));
  }

  /** For a format that reads the text of a block itself, and finds a problem at `offset`. */
  refusalAt({ text }: FieldBlock, offset: number, problem: number): Error {
    const line = this.lineOf(text.subarray(0, offset).filter((byte) => byte === LINE_FEED).length);
    return this.#refusal(line, problem, this.#restOfLine(this.kernel.text.value + offset));
  }

  #restOfLine(address: number): string {
    return this.memory
      .toString('utf8', address, address + SHOWN_BYTES)
      .split(/[\r\n]/, 1)[0]
      .trim();
  }

  #refusal(line: number, problem: number, shown: string): Error {
    return new LineRefusal(line, explain(problem, shown, this.#notation.expected, this.#fields.table));
  }
}
