// grpc-js puts each message in a new buffer. Left alone, V8 lets 64 MB of these pile up and then collects
// the whole heap, and glibc gives the pages back, so every copy misses the cache and faults. A minor collection every
// few messages costs far less. Only `neurand serve` loads this: the process is ours, where the SDK's belongs to its user.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const RECYCLE_BYTES: number = 6 * 1024 * 1024;
/** Once it has freed a block this large, glibc keeps twice as much free memory; see M_MMAP_THRESHOLD in mallopt(3). */
const LARGEST_ADAPTIVE_BLOCK: number = 31 * 1024 * 1024;

let collect: ((options: { type: 'minor' }) => void) | undefined;
let passedBytes = 0;

function prepareCollector(): NonNullable<typeof collect> {
  Buffer.allocUnsafeSlow(LARGEST_ADAPTIVE_BLOCK);
  if (globalThis.gc) return globalThis.gc;
  // Only a context made while the flag is set has the function, so the program's own globals stay as they are.
  setFlagsFromString('--expose-gc');
  const gc = runInNewContext('gc');
  setFlagsFromString('--no-expose-gc');
  return gc;
}

/** Call with the size of each message sent. */
export function recycleBuffers(messageBytes: number): void {
  passedBytes += messageBytes;
  if (passedBytes < RECYCLE_BYTES) return;
  passedBytes = 0;
  collect ??= prepareCollector();
  collect({ type: 'minor' });
}
