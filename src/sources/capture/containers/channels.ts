import { chooseColumns, listOf, type TitledColumn } from '../columns.ts';
import { badCapture, type Reading } from '../reading.ts';
import type { Bytes } from '../streams.ts';

export interface Channels {
  bytes: Bytes;
  /** How many of them were kept. */
  count: number;
}

async function* pick(bytes: Bytes, offsets: number[], frameBytes: number): Bytes {
  let held: Uint8Array = new Uint8Array();
  for await (const chunk of bytes) {
    const frames = Buffer.concat([held, chunk]);
    const picked = new Uint8Array(Math.floor(frames.length / frameBytes) * offsets.length);
    let start = 0;
    for (let target = 0; target < picked.length; start += frameBytes) {
      for (let index = 0; index < offsets.length; index++) picked[target++] = frames[start + offsets[index]];
    }
    held = frames.subarray(start);
    yield picked;
  }
}

/** Of frames that hold one word for each of `channels`, keeps the words that --column names. */
export function chooseChannels(
  bytes: Bytes,
  channels: TitledColumn[],
  wordBytes: number,
  { options, notes }: Reading,
): Channels {
  if (channels.length === 1 && options.column === undefined) return { bytes, count: 1 };
  if (options.column === undefined) {
    throw badCapture(
      `the channels ${listOf(channels)} could each hold the samples. Choose one or several with --column`,
    );
  }
  const chosen = chooseColumns(channels, options.column);
  notes.push(`Read channel ${listOf(chosen)} of ${channels.length}.`);
  const offsets = chosen.flatMap(({ index }) =>
    Array.from({ length: wordBytes }, (_, byte) => index * wordBytes + byte),
  );
  return { bytes: pick(bytes, offsets, channels.length * wordBytes), count: chosen.length };
}
