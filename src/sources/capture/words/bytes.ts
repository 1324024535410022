// One sample a byte, whether the bytes came from a binary file or were spelt in hex, base64 or a dump.
import { isAscii } from 'node:buffer';
import { range } from '../../../math/numbers.ts';
import { counted } from '../../figures.ts';
import { setsWidth } from '../options.ts';
import { type Alphabet, badCapture, type Reading, type ValueStream } from '../reading.ts';
import { bitsToHold, declaredAlphabet } from '../samples/alphabet.ts';
import { Survey } from '../samples/survey.ts';
import { type Bytes, map, peek, peekOpening } from '../streams.ts';

/** How far to look for a byte with its top bit set. */
const LOOK_AHEAD_BYTES: number = 2 ** 24;

function narrowAlphabet(chunks: Uint8Array[], { options }: Reading): Alphabet | undefined {
  const survey = new Survey();
  for (const values of chunks) survey.add({ values });
  const [lowest, highest] = [survey.lowest.value, survey.highest.value];
  const bits = bitsToHold(highest + 1);
  if (lowest >= highest || survey.couldMiss(2 ** bits, 256)) return undefined;

  // Nobody mistakes bits or dice for a byte source with stuck bits.
  const isDense = range(highest - lowest + 1).every((step) => chunks.some((chunk) => chunk.includes(lowest + step)));
  if (bits === 1 || (lowest <= 1 && isDense && survey.stopsShortOf(bits))) return survey.inferAlphabet(0);
  // No width explains a high bit that is always set.
  if (options.format === 'u8' || lowest >= 2 ** (bits - 1)) return undefined;
  throw badCapture(
    `no byte is above ${highest} in ${counted(survey.count, 'byte')}. Give --bits ${bits} if each byte holds a ` +
      `${bits}-bit sample, --bits 8 if the top bits are stuck, or --format if this is text`,
  );
}

/** Where the top bit is never set, the samples may be narrower than their bytes. */
export async function readBytes(format: string | undefined, bytes: Bytes, reading: Reading): Promise<ValueStream> {
  let alphabet = declaredAlphabet(8, false, reading);
  if (!setsWidth(reading.options)) {
    let byteCount = 0;
    const isEnough = (chunk: Uint8Array): boolean => {
      byteCount += chunk.length;
      return byteCount >= LOOK_AHEAD_BYTES || !isAscii(chunk);
    };
    const { seen, all } = await (reading.pace === 'live' ? peekOpening(bytes, reading) : peek(bytes, isEnough));
    if (seen.every((chunk) => isAscii(chunk))) alphabet = narrowAlphabet(seen, reading) ?? alphabet;
    bytes = all;
  }
  const batches = map(bytes, (values) => ({ values }));
  return { format: format ?? (alphabet.alphabetSize === 256 ? 'binary' : 'u8'), alphabet, batches };
}
