// A refused line near the top may be more of the header. --skip is advised only once it has been tried on the opening.
import { NeurandError } from '../../../core/error.ts';
import { type Batch, badCapture, type Reading, type ValueStream } from '../reading.ts';
import { map } from '../streams.ts';
import type { Fields } from './fields/index.ts';
import { lineNumber, MAJORITY, type OpenedText, openText } from './lines.ts';

/** Trouble this near the header may be more of it. */
const HEADER_DOUBT_LINES = 20;

type TextReader = (text: OpenedText, reading: Reading) => Promise<{ stream: ValueStream }>;

export class LineRefusal extends NeurandError {
  readonly line: number;

  constructor(line: number, problem: string) {
    super('INVALID_INPUT', `line ${line}: ${problem}`);
    this.line = line;
  }
}

async function skipHelps(line: number, fields: Fields, { options }: Reading, read: TextReader): Promise<boolean> {
  const { lines, cells, headerLines } = fields;
  const next = line - lineNumber(0, options) + 1;
  if (next > headerLines + HEADER_DOUBT_LINES) return false;
  if (cells.slice(next).join('').length < MAJORITY * cells.join('').length) return false;
  const trial: Reading = { options: { ...options, skip: line }, pace: 'file', notes: [] };
  try {
    const { stream } = await read(await openText(map([lines.slice(next).join('\n')], String), trial), trial);
    let count = 0;
    for await (const { values } of stream.batches) count += values.length;
    return count > 0;
  } catch (error) {
    if (error instanceof NeurandError) return false;
    throw error;
  }
}

export async function* advisingSkip(
  batches: AsyncIterable<Batch>,
  fields: Fields,
  reading: Reading,
  read: TextReader,
): AsyncGenerator<Batch> {
  try {
    yield* batches;
  } catch (error) {
    if (!(error instanceof LineRefusal && (await skipHelps(error.line, fields, reading, read)))) throw error;
    throw badCapture(`${error.message}. If the samples start after this line, give --skip ${error.line}`);
  }
}
