// Text is decoded, its lines are reduced to the fields that hold samples, and a format reads those.
import { quoted } from '../quoted.ts';
import { badCapture, NO_SAMPLES, type Reading, type ValueStream } from '../reading.ts';
import type { Opened } from '../streams.ts';
import { textOf } from './decode.ts';
import { refuseThousandsMarks } from './fields/decimal-marks.ts';
import { type Fields, sampleFields, wholeLines, withoutPrefix } from './fields/index.ts';
import type { TextFormat } from './formats/format.ts';
import { refuseLookalike } from './formats/lookalikes.ts';
import { FRAMED_FORMATS, NOTATIONS } from './formats/registry.ts';
import { isJsonDocument, readJsonDocument } from './json.ts';
import { isFilled, lineNumber, type OpenedText, openText, typicalLines } from './lines.ts';
import { type Plan, readAdvisingSkip } from './skip-advice.ts';

function noSamples({ lines, isWhole }: OpenedText, { options }: Reading): Error {
  const index = lines.lastIndexOf(typicalLines(lines)[0] ?? '');
  return badCapture(
    `found no samples in this text, whose line ${lineNumber(index, options)} is ${quoted(lines[index] ?? '')}. ` +
      `Give --format to name its notation, ${isWhole ? '' : '--skip for a long header, '}or --format binary to read it as bytes`,
  );
}

function findFormat(lines: Fields, reading: Reading): [TextFormat, Fields] | undefined {
  const { options } = reading;
  // A dump is hex too.
  const mayBe = ({ name }: TextFormat): boolean => [undefined, name, name.replace('dump', '')].includes(options.format);
  const framed = options.column === undefined ? FRAMED_FORMATS.filter(mayBe) : [];
  const unprefixed = withoutPrefix(lines);
  for (const fields of new Set([lines, unprefixed])) {
    const format = framed.find((each) => each.claims(fields, options));
    if (format) return [format, fields];
  }
  const named = FRAMED_FORMATS.find(({ name }) => name === options.format);
  if (named) throw badCapture(`found no ${named.name}: ${named.sign}`);

  const fields = sampleFields(unprefixed, reading);
  refuseThousandsMarks(fields.cells, options);
  const format =
    NOTATIONS.find(({ name }) => name === options.format) ?? NOTATIONS.find((each) => each.claims(fields, options));
  return format && fields.cells.some(isFilled) ? [format, fields] : undefined;
}

function planOf(text: OpenedText, reading: Reading): Plan {
  const { options, notes } = reading;
  const lines = wholeLines(text);
  if (!lines.cells.some(isFilled)) {
    throw badCapture(
      text.isWhole
        ? NO_SAMPLES
        : 'the capture is empty, or opens with over 2,000 lines or 64 KiB of comments, which --skip can pass',
    );
  }
  if (options.format === undefined) refuseLookalike(lines.cells);

  const found = findFormat(lines, reading);
  if (!found) throw noSamples(text, reading);
  const [format, fields] = found;
  if (fields.prefix) notes.push(`Skipped the start of each line, such as ${quoted(fields.prefix.example)}.`);
  async function read(): Promise<ValueStream> {
    const stream = await format.read(fields, reading);
    return fields.table ? { ...stream, format: 'csv' } : stream;
  }
  return { fields, read };
}

export async function readText(opened: Opened, reading: Reading): Promise<ValueStream> {
  const { format, column } = reading.options;
  const text = await openText(textOf(opened, reading), reading);
  // With --format alone, every number of a text is a sample.
  if ((format === undefined || column !== undefined) && isJsonDocument(text))
    return planOf(await readJsonDocument(text, reading), reading).read();
  return readAdvisingSkip(text, reading, planOf);
}
