/** All that a draw needs of a generator. A draw claims all its words at once, which is faster than a check for each. */
export interface WordSource {
  /** Claims the next `byteCount` bytes, at most 16, and says where they lie until the next claim. */
  claim(byteCount: number): number;
  /** Takes 4 claimed bytes, little-endian. Signed, since V8 would box half of all unsigned words. */
  wordAt(at: number): number;
}
