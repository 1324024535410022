// A refused line near the top may be more of the header. --skip is advised only once it has been tried on the opening.
import { NeurandError } from '../../../core/error.ts';
import { type Batch, badCapture, type Reading, type ValueStream } from '../reading.ts';
import { map } from '../streams.ts';
import type { Fields } from './fields/index.ts';
import { lineNumber, MAJORITY, type OpenedText, openText } from './lines.ts';

/** Trouble this near the header may be more of it. */
const HEADER_DOUBT_LINES = 20;

/** How a text will be read. */
export interface Plan {
  fields: Fields;
  read(): Promise<ValueStream>;
}

type Planner = (text: OpenedText, reading: Reading) => Plan;

export class LineRefusal extends NeurandError {
  readonly line: number;

  constructor(line: number, problem: string) {
    super('INVALID_INPUT', `line ${line}: ${problem}`);
    this.line = line;
  }
}

async function skipHelps(line: number, fields: Fields, { options }: Reading, plan: Planner): Promise<boolean> {
  const { lines, cells, headerLines } = fields;
  const next = line - lineNumber(0, options) + 1;
  if (next > headerLines + HEADER_DOUBT_LINES) return false;
  if (cells.slice(next).join('').length < MAJORITY * cells.join('').length) return false;
  const trial: Reading = { options: { ...options, skip: line }, pace: 'file', notes: [] };
  try {
    const rest = await openText(map([lines.slice(next).join('\n')], String), trial);
    const stream = await plan(rest, trial).read();
    let count = 0;
    for await (const { values } of stream.batches) count += values.length;
    return count > 0;
  } catch (error) {
    if (error instanceof NeurandError) return false;
    throw error;
  }
}

/** A format may refuse a line as it opens the text, or later among its batches. */
export async function readAdvisingSkip(text: OpenedText, reading: Reading, plan: Planner): Promise<ValueStream> {
  const { fields, read } = plan(text, reading);
  async function refuse(error: unknown): Promise<never> {
    if (!(error instanceof LineRefusal && (await skipHelps(error.line, fields, reading, plan)))) throw error;
    throw badCapture(`${error.message}. If the samples start after this line, give --skip ${error.line}`);
  }
  const stream = await read().catch(refuse);
  async function* batches(): AsyncGenerator<Batch> {
    try {
      yield* stream.batches;
    } catch (error) {
      await refuse(error);
    }
  }
  return { ...stream, batches: batches() };
}
