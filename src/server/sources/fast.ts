import { setImmediate as nextTurn } from 'node:timers/promises';
import { MAX_REPLY_BYTES } from '../../../sdk/wire.ts';
import type { ByteReader } from '../../generator/byte-reader.ts';
import type { Model } from '../../generator/model.ts';
import { createSafeReader, createSeededReader } from '../../generator/readers.ts';
import { Turns } from '../limits/turns.ts';
import type { Cursor, Fill, Source } from './source.ts';

/** A reader keeps a copy of the weights, which the guard's checks do not see, so it is replaced now and then. */
const REKEY_MS = 60_000;

/** All streams together make one chunk in each turn of the event loop, so a small request waits for one at most. */
const eventLoop: Turns = new Turns();

export function fastSource({ network }: Model): Source {
  let safe = { reader: createSafeReader(network), keyedAt: performance.now() };
  const safeReader = (): ByteReader => {
    const now = performance.now();
    if (now - safe.keyedAt > REKEY_MS) safe = { reader: createSafeReader(network), keyedAt: now };
    return safe.reader;
  };

  return {
    largestChunk: MAX_REPLY_BYTES,
    // These bytes go only to the wire, so they need no memory of their own, which costs more than making them.
    readNow: (start, byteCount): Buffer =>
      (start ? createSeededReader(network, start) : safeReader()).fill(Buffer.allocUnsafe(byteCount)),
    open(start, owner): Cursor {
      const seeded = start && createSeededReader(network, start);
      const fill: Fill = (target) => (seeded ?? safeReader()).read(target);
      return { next: (_byteCount, signal): Promise<Fill> => eventLoop.take(owner, signal, () => nextTurn(fill)) };
    },
  };
}
