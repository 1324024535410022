/**
 * Makes the values numbered `from` up to `to`, each from a fixed number of bytes, which start at `at`. It stops before
 * the first that needs more, and returns the number reached. It runs no code of a caller's.
 */
export type Run = (view: DataView, at: number, from: number, to: number) => number;

/** All that a draw needs of a generator. A draw claims all its words at once, which is faster than a check for each. */
export interface WordSource {
  /** Claims the next `byteCount` bytes, at most 16, and says where they lie until the next claim. */
  claim(byteCount: number): number;
  /** Takes 4 claimed bytes, little-endian. Signed, since V8 would box half of all unsigned words. */
  wordAt(at: number): number;
  /** Lets `run` go as far as the bytes at hand do, takes those that it used, and returns the number that it reached. */
  lend(run: Run, bytesEach: number, from: number, to: number): number;
}
