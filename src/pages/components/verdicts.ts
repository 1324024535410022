import type { Verdict } from '../../audit/check.ts';
import type { Tone } from './layout.ts';

export const VERDICT_TONES: Record<Verdict, Tone> = { pass: 'good', fail: 'bad', inconclusive: 'warn' };

/** A report's summary without its first word, for a page that shows the verdict apart. */
export function withoutVerdict(summary: string): string {
  return summary.replace(/^[A-Z]+: (.)/, (_, initial: string) => initial.toUpperCase());
}
