import type { Excerpt } from './history.ts';

export const FLAW_KINDS = ['health', 'attack', 'silence', 'unreadable'] as const;

/** What a check has found wrong with a live source. */
export interface Flaw {
  /** Found by a health test, found by an attacker, no samples coming, or an input that can no longer be read. */
  kind: (typeof FLAW_KINDS)[number];
  /** The name of the test or the attacker. */
  check: string;
  /** Whole sentences, which quote no sample. */
  finding: string;
  /** The stretch in which it was seen, counting from 0. `endSample` is just past it. */
  firstSample: number;
  endSample: number;
  /** That stretch, if it may have left the history by now. */
  excerpt?: Excerpt;
}
