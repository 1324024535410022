import { Readable } from 'node:stream';

/** The items that come before the signal aborts. It then ends as if there were no more, even if the source is silent. */
export async function* untilStopped<Item>(items: AsyncIterable<Item>, stop: AbortSignal): AsyncGenerator<Item> {
  const iterator = items[Symbol.asyncIterator]();
  let giveUp = (): void => {};
  const onStop = (): void => giveUp();
  stop.addEventListener('abort', onStop);
  try {
    while (!stop.aborted) {
      const next = await new Promise<IteratorResult<Item> | undefined>((resolve, reject) => {
        giveUp = (): void => resolve(undefined);
        iterator.next().then(resolve, reject);
      });
      if (!next || next.done) return;
      yield next.value;
    }
  } finally {
    stop.removeEventListener('abort', onStop);
    if (items instanceof Readable) items.destroy();
    // Not awaited, since an iterator returns only after its pending read.
    iterator.return?.().catch(() => {});
  }
}
