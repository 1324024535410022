import { range } from '../../../math/numbers.ts';
import { counted, figure } from '../../figures.ts';
import { CAPTURE_FORMATS, type WordFormat } from '../options.ts';
import { badCapture, type Reading, type ValueStream } from '../reading.ts';
import { type Bytes, type Opened, open, slice } from '../streams.ts';
import { readNamedWords } from '../words/index.ts';
import { chooseChannels } from './channels.ts';
import type { Container } from './container.ts';

const PCM = 1;
const FLOAT = 3;
/** The true encoding is then the first number of the subformat. */
const EXTENSIBLE = 0xfffe;
/** A recorder that writes to a pipe cannot go back to fill in the length, and leaves 0 or about 2^31 or 2^32. */
const LEAST_PLACEHOLDER_LENGTH = 0x7fff_0000;

/** What wavefile's own types leave as `object`. */
interface Header {
  container: string;
  fmt: { audioFormat: number; numChannels: number; sampleRate: number; blockAlign: number; subformat: number[] };
  /** `samples` is a view of the bytes that were parsed. */
  data: { chunkSize: number; samples: Uint8Array };
}

/** Only the opening is parsed, so a recording of any length streams. */
async function parseHeader(start: Buffer): Promise<Header> {
  const { default: wavefile } = await import('wavefile');
  const file = new wavefile.WaveFile();
  try {
    file.fromBuffer(start);
  } catch {
    throw badCapture(
      'this WAV file is damaged, or has over 64 KiB of tags before its samples. Save it again, as sox does',
    );
  }
  return file as unknown as Header;
}

function wordFormatOf({ container, fmt }: Header): WordFormat {
  const encoding = fmt.audioFormat === EXTENSIBLE ? fmt.subformat[0] : fmt.audioFormat;
  const bits = (8 * fmt.blockAlign) / fmt.numChannels;
  const format = bits === 8 ? 'u8' : `${encoding === FLOAT ? 'f' : 'i'}${bits}${container === 'RIFX' ? 'be' : 'le'}`;
  if ((encoding === PCM || encoding === FLOAT) && CAPTURE_FORMATS.includes(format as WordFormat))
    return format as WordFormat;
  throw badCapture('this WAV file is compressed, which changes the samples. Record it as PCM');
}

async function* notingCut(frames: Bytes, length: number, { notes }: Reading): Bytes {
  let missing = length;
  for await (const chunk of frames) {
    missing -= chunk.length;
    yield chunk;
  }
  if (missing > 0)
    notes.push(
      `The file is cut short: it lacks ${figure(missing)} of the ${counted(length, 'byte')} of samples that its header gives.`,
    );
}

async function read({ start, bytes }: Opened, reading: Reading): Promise<ValueStream> {
  // wavefile reads on past the end of a list of tags, so such lists get a name that it passes over.
  const untagged = Buffer.from(start.toString('latin1').replaceAll('LIST', 'list'), 'latin1');
  const header = await parseHeader(untagged);
  const { numChannels, blockAlign, sampleRate } = header.fmt;
  const format = wordFormatOf(header);
  reading.notes.push(`Read a WAV file of ${format} samples, ${figure(sampleRate)} a second.`);
  const { chunkSize, samples } = header.data;
  const offset = samples.byteOffset - untagged.byteOffset;
  const hasLength = chunkSize > 0 && chunkSize < LEAST_PLACEHOLDER_LENGTH;
  const frames = hasLength
    ? notingCut(slice(bytes, offset, offset + chunkSize), chunkSize, reading)
    : slice(bytes, offset);
  const channels = range(numChannels).map((index) => ({
    index,
    titles: numChannels === 2 ? [['left', 'right'][index]] : [],
  }));
  const chosen = chooseChannels(frames, channels, blockAlign / numChannels, reading);
  return { ...(await readNamedWords(await open(chosen.bytes, reading), format, reading)), format: 'wav' };
}

export const wav: Container = { signature: /^(RIFF|RIFX|RF64).{4}WAVE/s, read };
