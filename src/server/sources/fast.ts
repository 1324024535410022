import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Model } from '../../generator/model.ts';
import { createSafeReader, createSeededReader } from '../../generator/readers.ts';
import { MAX_REPLY_BYTES } from '../../wire/contract.ts';
import { Turns } from '../limits/turns.ts';
import type { Cursor, Fill, Source } from './source.ts';

/** All streams together make one chunk in each turn of the event loop, so a small request waits for one at most. */
const eventLoop: Turns = new Turns();

export function fastSource({ network }: Model): Source {
  const safeReader = createSafeReader(network);
  return {
    largestChunk: MAX_REPLY_BYTES,
    readNow: (start, byteCount): Buffer =>
      (start ? createSeededReader(network, start) : safeReader).randomBytes(byteCount),
    open(start, owner): Cursor {
      const seeded = start && createSeededReader(network, start);
      const fill: Fill = (target) => (seeded ?? safeReader).read(target);
      return { next: (_byteCount, signal): Promise<Fill> => eventLoop.take(owner, signal, () => nextTurn(fill)) };
    },
  };
}
