// Samples held in bytes, whether those came from a binary file or were spelt in hex or base64.
import { isAscii } from 'node:buffer';
import { invalidArgument } from '../../core/error.ts';
import { reverseBits } from '../bit-packer.ts';
import { counted } from '../figures.ts';
import { allocateSymbols } from '../samples.ts';
import type { BinaryFormat, CaptureFormat } from './options.ts';
import { type Alphabet, type Batch, badCapture, type Reading, type ValueStream, type Values } from './reading.ts';
import { type Bytes, inBlocks, map, peek } from './streams.ts';
import { alphabetOfWidth, bitsToHold, Survey } from './survey.ts';

/** How far to look for a byte with its top bit set. */
const LOOK_AHEAD_BYTES: number = 2 ** 24;

/** Fewer than one packed capture in 10^10 opens with this much text. */
const LEAST_HEADING_BYTES = 20;

/** These would pass for a capture, and a compressed one for a good one. */
const CONTAINERS: [name: string, signature: RegExp][] = [
  ['gzip', /^1f8b08[01]/],
  ['zip or Excel', /^504b0304/],
  ['xz', /^fd377a585a00/],
  ['Zstandard', /^28b52ffd/],
  ['bzip2', /^425a683.314159/],
  ['NumPy', /^934e554d5059/],
  ['WAV', /^52494646.{8}57415645/],
];
/** Its bytes could as well be a converter's, so it is not guessed at. */
const UNMARKED_UTF16: RegExp = /^(00)?(([2-7].|0[9ad])00){32}/;

export function refuseContainer(start: Uint8Array): void {
  const hex = Buffer.from(start.subarray(0, 128)).toString('hex');
  if (UNMARKED_UTF16.test(hex)) {
    throw badCapture(
      'this seems to be UTF-16 text without a byte-order mark. Save it as UTF-8, or give --format u16le or u16be if these are 16-bit samples',
    );
  }
  const [name] = CONTAINERS.find(([, signature]) => signature.test(hex)) ?? [];
  if (name === undefined) return;
  throw badCapture(
    `this is a ${name} file. Unpack it first, or give --format (and --skip for its header) to read its bytes as they are`,
  );
}

/** A logger's heading, as PuTTY writes one, would otherwise count as samples. */
export function refuseHeading(start: Uint8Array): void {
  const [heading] = /^(?:[ -~\t]*\r?\n)+/.exec(Buffer.from(start.subarray(0, 4096)).toString('latin1')) ?? [''];
  if (heading.length < LEAST_HEADING_BYTES || !/[a-z]{3}/i.test(heading)) return;
  throw badCapture(
    `this binary capture opens with ${heading.length} bytes of text. Give --skip ${heading.length} to pass them, or --skip 0 to read them as samples`,
  );
}

/** Bytes alone cannot tell their format, but a converter's words leave one byte of each pair far from full. */
export function noteWideSamples(start: Uint8Array, { notes }: Reading): void {
  const opening = start.subarray(0, 4096);
  const [even, odd] = [0, 1].map((place) => new Set(opening.filter((_, index) => index % 2 === place)).size);
  if (Math.max(even, odd) < Math.max(32, 2 * Math.min(even, odd))) return;
  notes.push('Every second byte takes few values. If the samples are wider than a byte, give --format, such as u16le.');
}

export async function readBinary(blocks: Bytes, reading: Reading): Promise<ValueStream> {
  const { skip, column } = reading.options;
  const format = reading.options.format as BinaryFormat | undefined;
  if (column !== undefined) throw invalidArgument('--column', 'left out for a binary capture');
  if (skip) reading.notes.push(`Skipped the first ${counted(skip, 'byte')}.`);
  const bytes = skip ? inBlocks(blocks, skip) : blocks;
  if (format === 'binary') return readPacked('binary', bytes, 8, reading);
  if (format === undefined || format === 'u8') return readBytes(format, bytes, reading);
  const width = Number.parseInt(format.slice(1), 10);
  const alphabet = declaredAlphabet(width, format.startsWith('i'), reading);
  return { format, alphabet, batches: readWords(bytes, format, width / 8, reading) };
}

/** The alphabet of samples that are stored in `width` bits. */
export function declaredAlphabet(
  width: number,
  isSigned: boolean,
  { options: { bits, shift = 0 } }: Reading,
): Alphabet {
  if (shift >= width) throw invalidArgument('--shift', `less than ${width}, the width of a sample`, shift);
  if (bits !== undefined && bits > width - shift) {
    const advice = width === 8 && shift === 0 ? ' (for wider samples give --format, such as u16le)' : '';
    throw invalidArgument('--bits', `at most ${width - shift} for this capture${advice}`, bits);
  }
  return alphabetOfWidth(bits ?? width - shift, isSigned);
}

async function* readWords(
  blocks: Bytes,
  format: BinaryFormat,
  wordBytes: number,
  { notes }: Reading,
): AsyncGenerator<Batch> {
  const [unsigned, signed] = { 1: [Uint8Array, Int8Array], 2: [Uint16Array, Int16Array] }[wordBytes] ?? [
    Uint32Array,
    Int32Array,
  ];
  const type: new (buffer: ArrayBuffer, offset: number, length: number) => Values = format.startsWith('i')
    ? signed
    : unsigned;
  for await (const block of blocks) {
    const spare = block.length % wordBytes;
    if (spare > 0) notes.push(`Left out ${counted(spare, 'byte')} at the end, too few for a sample; check --skip.`);
    const bytes = Buffer.from(block.buffer as ArrayBuffer, block.byteOffset, block.length - spare);
    if (format.endsWith('be')) bytes[wordBytes === 2 ? 'swap16' : 'swap32']();
    yield { values: new type(bytes.buffer, bytes.byteOffset, bytes.length / wordBytes) };
  }
}

/** One sample a byte. Where the top bit is never set, the samples may be narrower than their bytes. */
export async function readBytes(
  format: CaptureFormat | undefined,
  bytes: Bytes,
  reading: Reading,
): Promise<ValueStream> {
  const { bits, shift, quantize } = reading.options;
  let alphabet = declaredAlphabet(8, false, reading);
  if (bits === undefined && !shift && quantize === undefined) {
    let byteCount = 0;
    const { seen, all } = await peek(bytes, (chunk) => {
      byteCount += chunk.length;
      return byteCount >= LOOK_AHEAD_BYTES || hasTopBit(chunk);
    });
    if (seen.length > 0 && !hasTopBit(seen[seen.length - 1])) alphabet = narrowAlphabet(seen, reading) ?? alphabet;
    bytes = all;
  }
  const batches = map(bytes, (values) => ({ values }));
  return { format: format ?? (alphabet.alphabetSize === 256 ? 'binary' : 'u8'), alphabet, batches };
}

function hasTopBit(bytes: Uint8Array): boolean {
  return !isAscii(bytes);
}

function narrowAlphabet(chunks: Uint8Array[], { options }: Reading): Alphabet | undefined {
  const survey = new Survey();
  for (const values of chunks) survey.add({ values });
  const [lowest, highest] = [survey.lowest.value, survey.highest.value];
  const bits = bitsToHold(highest + 1);
  if (lowest >= highest || survey.couldMiss(2 ** bits, 256)) return undefined;

  const alphabet = survey.inferAlphabet(0);
  const range = Array.from({ length: highest - lowest + 1 }, (_, index) => lowest + index);
  const isDense = range.every((value) => chunks.some((chunk) => chunk.includes(value)));
  // Nobody mistakes bits or dice for a byte source with stuck bits.
  if (bits === 1 || (isDense && alphabet.alphabetSize < 2 ** bits)) return alphabet;
  if (options.format === 'u8') return undefined;
  throw badCapture(
    `no byte is above ${highest} in ${counted(survey.count, 'byte')}. Give --bits ${bits} if each byte holds a ` +
      `${bits}-bit sample, --bits 8 if the top bits are stuck, or --format if this is text`,
  );
}

/** A stream of bits, `unitBits` in each byte, which `--bits` cuts into samples of any width. */
export function readPacked(format: CaptureFormat, units: Bytes, unitBits: 1 | 8, reading: Reading): ValueStream {
  const { bits, shift = 0, quantize } = reading.options;
  const width = bits === undefined || quantize !== undefined ? unitBits : bits + shift;
  if (width > 32) throw invalidArgument('--bits plus --shift', 'at most 32', width);
  const batches =
    width === unitBits
      ? map(units, (values) => ({ values, isInRange: true }))
      : regroup(units, unitBits, width, reading);
  return { format, alphabet: declaredAlphabet(width, false, reading), batches };
}

/** Cuts the bit stream of units `unitBits` wide into samples `width` wide, leaving that stream as it was. */
async function* regroup(units: Bytes, unitBits: number, width: number, reading: Reading): AsyncGenerator<Batch> {
  const { bitOrder = 'msb' } = reading.options;
  let sample = 0;
  let heldCount = 0;
  for await (const chunk of units) {
    const ordered = bitOrder === 'lsb' ? reverseBits(chunk, unitBits) : chunk;
    const samples = allocateSymbols(width, Math.floor((heldCount + chunk.length * unitBits) / width));
    let count = 0;
    for (let index = 0; index < ordered.length; index++) {
      for (let unread = unitBits; unread > 0; ) {
        const taken = Math.min(unread, width - heldCount);
        unread -= taken;
        heldCount += taken;
        sample = (sample << taken) | ((ordered[index] >> unread) & ((1 << taken) - 1));
        if (heldCount < width) continue;
        samples[count++] = sample;
        sample = heldCount = 0;
      }
    }
    yield { values: bitOrder === 'lsb' ? reverseBits(samples, width) : samples, isInRange: true };
  }
  if (heldCount > 0) reading.notes.push(`Left out ${counted(heldCount, 'bit')} at the end, too few for a sample.`);
}
