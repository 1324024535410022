// Runs the synchronous draws on bytes that arrive later, so a server and its clients give what the embedded generator gives.
import { type SeededStart, STREAM_BYTES } from '../arguments.ts';
import { BytePool } from '../byte-pool.ts';
import type { WordSource } from './word-source.ts';

const OUT_OF_BYTES: unique symbol = Symbol('out of bytes');
const TRIAL_DRAWS = 64;

class HeldWords extends BytePool {
  /** It wipes nothing, since a draw may have to start again. */
  constructor(bytes: Uint8Array) {
    super(false, bytes);
  }

  get claimed(): number {
    return this.next;
  }

  protected override runOut(): void {
    throw OUT_OF_BYTES;
  }
}

let trialBytes: Uint8Array | undefined;

/** Fixed bytes from a congruential generator, for trial draws whose results are dropped. */
function makeTrialBytes(): Uint8Array {
  let state = 1;
  return new Uint8Array(128 * TRIAL_DRAWS).map(() => {
    state = Math.imul(state, 69_069) + 1;
    return state >>> 24;
  });
}

/** For draws that only check their arguments, or show how many bytes they take. */
export function trialSource(): HeldWords {
  trialBytes ??= makeTrialBytes();
  return new HeldWords(trialBytes);
}

/** About how many bytes `count` draws take, by trying a few. So bad arguments throw here, before anything is fetched. */
export function bytesFor(count: number, drawOne: (source: WordSource) => unknown): number {
  const source = trialSource();
  const trials = Math.max(1, Math.min(count, TRIAL_DRAWS));
  for (let trial = 0; trial < trials; trial++) drawOne(source);
  return Math.ceil(1.05 * (source.claimed / trials) * count) + 8;
}

/** Gives up to `byteCount` bytes, which the caller then owns: those at `offset`, or fresh ones without it. */
export type FetchBytes = (byteCount: number, offset: bigint | undefined) => Promise<Uint8Array>;

function join(first: Uint8Array, second: Uint8Array): Uint8Array {
  const joined = new Uint8Array(first.length + second.length);
  joined.set(first);
  joined.set(second, first.length);
  for (const part of [first, second]) part.fill(0);
  return joined;
}

/** A draw that runs out is run again on the same bytes and more; starting afresh would favour short draws. */
export async function drawFetched<Result>(
  expectedBytes: number,
  start: SeededStart | undefined,
  fetch: FetchBytes,
  draw: (source: WordSource) => Result,
): Promise<{ result: Result; usedBytes: number }> {
  function fetchAfter(fetchedBytes: number): Promise<Uint8Array> {
    const wanted = Math.max(expectedBytes - fetchedBytes, fetchedBytes >> 1);
    if (start === undefined) return fetch(wanted, undefined);
    const offset = start.offset + BigInt(fetchedBytes);
    // At the very end of the stream it asks all the same, and is told so.
    return fetch(Math.min(wanted, Number(STREAM_BYTES - offset) || wanted), offset);
  }

  let fetched = await fetchAfter(0);
  for (; ; fetched = join(fetched, await fetchAfter(fetched.length))) {
    const source = new HeldWords(fetched);
    try {
      const result = draw(source);
      fetched.fill(0);
      return { result, usedBytes: source.claimed };
    } catch (error) {
      if (error !== OUT_OF_BYTES) throw error;
    }
  }
}
