// The options that say how to read a capture, shared by `inspect` and `audit`.
import { type Command, Option } from 'commander';
import type { CaptureInput } from '../sources/capture/index.ts';
import { CAPTURE_FORMATS } from '../sources/capture/options.ts';
import { wholeNumber } from './parsers.ts';

export function addReadingOptions(command: Command): Command {
  return command
    .optionsGroup('Reading a capture:')
    .addOption(new Option('--format <name>', 'how the capture is written (default: inferred)').choices(CAPTURE_FORMATS))
    .option('--bits <width>', 'bits in a sample; unused values then count against the source', wholeNumber)
    .option('--column <title|number>', 'the column or channel that holds the samples; several as A,B,C or 2-7')
    .option('--skip <count>', 'skip a header: bytes of a binary capture, lines of a text', wholeNumber)
    .option('--shift <bits>', 'drop this many low bits of each sample', wholeNumber)
    .option('--low-bits <bits>', 'keep only this many low bits of each sample, as for timings', wholeNumber)
    .addOption(
      new Option('--bit-order <end>', 'the end of a sample that comes first (default: msb)').choices(['msb', 'lsb']),
    )
    .option('--quantize <bits>', 'divide the range of the values, such as volts, into 2^bits equal steps', wholeNumber);
}

export function captureInput(file: string): CaptureInput {
  return file === '-' ? process.stdin : file;
}
