// Text is decoded, its lines are reduced to the fields that hold samples, and a format reads those.
import { quoted } from '../quoted.ts';
import { badCapture, type Reading, type ValueStream } from '../reading.ts';
import type { Opened } from '../streams.ts';
import { textOf } from './decode.ts';
import { refuseThousandsMarks } from './fields/decimal-marks.ts';
import { type Fields, sampleFields, wholeLines, withoutPrefix } from './fields/index.ts';
import type { TextFormat } from './formats/format.ts';
import { refuseLookalike } from './formats/lookalikes.ts';
import { FRAMED_FORMATS, NOTATIONS } from './formats/registry.ts';
import { isJsonDocument, readJsonDocument } from './json.ts';
import { isFilled, lineNumber, openText, typicalLines } from './lines.ts';

function noSamples({ lines }: Fields, { options }: Reading): Error {
  const index = lines.lastIndexOf(typicalLines(lines)[0] ?? '');
  return badCapture(
    `found no samples in this text, whose line ${lineNumber(index, options)} is ${quoted(lines[index] ?? '')}. ` +
      'Give --format to name its notation, --skip for a long header, or --format u8 to read it as bytes',
  );
}

function findFormat(lines: Fields, reading: Reading): [TextFormat, Fields] {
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
  if (!format || !fields.cells.some(isFilled)) throw noSamples(lines, reading);
  return [format, fields];
}

export async function readText(opened: Opened, reading: Reading): Promise<ValueStream> {
  const { options, notes } = reading;
  let text = await openText(textOf(opened, reading), reading);
  // With --format alone, every number of a text is a sample.
  if ((options.format === undefined || options.column !== undefined) && isJsonDocument(text))
    text = await readJsonDocument(text, reading);
  const lines = wholeLines(text);
  if (!lines.cells.some(isFilled)) {
    throw badCapture(
      'the capture is empty, or opens with over 2,000 lines or 64 KiB of comments, which --skip can pass',
    );
  }
  if (options.format === undefined) refuseLookalike(lines.cells);

  const [format, fields] = findFormat(lines, reading);
  if (fields.prefix) notes.push(`Skipped the start of each line, such as ${quoted(fields.prefix.example)}.`);
  const stream = await format.read(fields, reading);
  return fields.table ? { ...stream, format: 'csv' } : stream;
}
