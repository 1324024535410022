import type { Item } from '../../audit/stages/view.ts';

export function finding(text: string, isFlaw: boolean = false): Item {
  return { kind: 'finding', text, isFlaw };
}

export function note(text: string): Item {
  return { kind: 'note', text };
}

export function bits(amount: number): string {
  return amount.toFixed(3);
}

export function outcomeWord(passed: boolean | null): string {
  return passed === null ? 'undecided' : passed ? 'pass' : 'FAIL';
}

/** The first line of a test's panel. */
export function outcomeOf({ passed, reason }: { passed: boolean | null; reason: string | null }): Item {
  return finding(
    passed ? 'Passed.' : `${passed === null ? 'Too little data' : 'Failed'}: ${reason}.`,
    passed === false,
  );
}
