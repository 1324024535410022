import type { SeededStart } from '../../core/arguments.ts';

/** Writes bytes into the caller's memory. Call it once, with a target of the size that was asked for. */
export type Fill = (target: Uint8Array) => void;

/** One call's bytes, in order. */
export interface Cursor {
  /** Waits for this call's turn. Rejects, with no work done, if `signal` is aborted by then. */
  next(byteCount: number, signal: AbortSignal): Promise<Fill>;
}

/** Makes one model's bytes, and shares the time that this takes among its callers. */
export interface Source {
  /** The most that one turn makes. */
  largestChunk: number;
  /** Unseeded bytes, without `start`, are always mixed with the platform's. Each `owner` gets an equal share of turns. */
  open(start: SeededStart | undefined, owner: object): Cursor;
  /** For a model that is fast enough to answer a small request without waiting for a turn. */
  readNow?(start: SeededStart | undefined, byteCount: number): Buffer;
  close?(): Promise<void>;
}

/** Fills `target` in as many turns as it takes. `beforeEach` may throw to give up. */
export async function readInTurns(
  source: Source,
  cursor: Cursor,
  target: Uint8Array,
  signal: AbortSignal,
  beforeEach?: () => void,
): Promise<void> {
  for (let done = 0; done < target.length; done += source.largestChunk) {
    const piece = target.subarray(done, done + source.largestChunk);
    const fill = await cursor.next(piece.length, signal);
    beforeEach?.();
    fill(piece);
  }
}
