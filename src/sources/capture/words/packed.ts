import { invalidArgument } from '../../../core/error.ts';
import { reverseBits } from '../../bit-packer.ts';
import { counted } from '../../figures.ts';
import { allocateSymbols } from '../../samples.ts';
import type { Batch, Reading, ValueStream } from '../reading.ts';
import { declaredAlphabet } from '../samples/alphabet.ts';
import { type Bytes, map } from '../streams.ts';

/** A stream of bits, `unitBits` in each byte, which `--bits` cuts into samples of any width. */
export function readPacked(format: string, units: Bytes, unitBits: 1 | 8, reading: Reading): ValueStream {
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
