import { randomBytes } from 'node:crypto';
import { mixInPlatformRandom } from '../../core/mix.ts';
import { KEY_BYTES, seedKey } from '../../generator/keys.ts';
import { type Model, toModelData } from '../../generator/model.ts';
import { LazyWorker } from '../lazy-worker.ts';
import { Turns } from '../limits/turns.ts';
import type * as slowWorker from './slow-worker.ts';
import type { Cursor, Fill, Source } from './source.ts';

/** A few milliseconds of work: all that a client that leaves can waste, or make the next one wait. */
const CHUNK_BYTES = 3200;

/** For a model that would hold up the event loop. Calls queue here and not in the worker, so those that leave cost nothing. */
export function slowSource(model: Model): Source {
  const worker = new LazyWorker<typeof slowWorker>('server/sources/slow-worker.js', toModelData(model));
  const turns = new Turns();

  return {
    largestChunk: CHUNK_BYTES,
    close: (): Promise<void> => worker.close(),
    open(start, owner): Cursor {
      const key = start ? seedKey(start.seed) : randomBytes(KEY_BYTES);
      let offset = start?.offset ?? 0n;
      return {
        async next(byteCount, signal): Promise<Fill> {
          const bytes = await turns.take(owner, signal, () => worker.run('readSlowly', { key, offset, byteCount }));
          offset += BigInt(byteCount);
          return (target) => {
            target.set(bytes);
            if (!start) mixInPlatformRandom(target);
          };
        },
      };
    },
  };
}
