/** One explanation of a failure. It is no part of the verdict. */
export interface Fault {
  name: string;
  /** What was seen. */
  evidence: string;
  /** What to do about it. */
  remedy: string;
}
