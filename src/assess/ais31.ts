// The black-box tests T1 to T4 of AIS 20/31 version 3.0, as g-g-sakura/AnotherAIS31TestTool reads that document.

import type { Estimator } from '../battery/sp800-90b/estimator.ts';
import { lz78y } from '../battery/sp800-90b/estimators/lz78y.ts';
import { multiMmc } from '../battery/sp800-90b/estimators/multi-mmc.ts';
import { sum } from '../math/numbers.ts';

interface Test {
  name: string;
  bits: number;
  /** What passes, in words. */
  rule: string;
  measure(bits: Uint8Array): number;
  passes(value: number): boolean;
}

export interface Ais31Result {
  /** Null when the bits ran out before a decision. */
  passed: boolean | null;
  /** A second trial, on fresh bits, follows a first that fails. */
  trials: { name: string; value: number; rule: string; passed: boolean }[][];
  bitsNeeded: number | null;
}

function poker(bits: Uint8Array): number {
  const counts = new Float64Array(16);
  for (let at = 0; at < bits.length; at += 4)
    counts[8 * bits[at] + 4 * bits[at + 1] + 2 * bits[at + 2] + bits[at + 3]]++;
  const expected = bits.length / 64;
  return sum(counts.map((count) => (count - expected) ** 2 / expected));
}

function between(low: number, high: number): Pick<Test, 'rule' | 'passes'> {
  return { rule: `between ${low} and ${high}`, passes: (value) => low < value && value < high };
}

function predictionTest(name: string, { estimate }: Estimator): Test {
  const least = 0.95;
  return {
    name,
    bits: 1_000_000,
    rule: `at least ${least}`,
    measure: (symbols) => estimate({ symbols, distinctSymbols: 2, alphabetSize: 2 }) as number,
    passes: (value) => value >= least,
  };
}

/** Each takes the bits that follow those of the one before. */
const TESTS: Test[] = [
  { name: 'T1, monobit', bits: 20_000, measure: sum, ...between(9654, 10_346) },
  { name: 'T2, poker', bits: 20_000, measure: poker, ...between(1.03, 57.4) },
  predictionTest('T3, MultiMMC', multiMmc),
  predictionTest('T4, LZ78Y', lz78y),
];
const TRIAL_BITS: number = sum(TESTS.map(({ bits }) => bits));
export const MOST_AIS31_BITS: number = 2 * TRIAL_BITS;

export function testAis31(stream: Uint8Array): Ais31Result {
  const trials: Ais31Result['trials'] = [];
  for (let used = 0; used < MOST_AIS31_BITS; ) {
    if (stream.length < used + TRIAL_BITS) return { passed: null, trials, bitsNeeded: used + TRIAL_BITS };
    const trial = TESTS.map(({ name, bits, rule, measure, passes }) => {
      used += bits;
      const value = measure(stream.subarray(used - bits, used));
      return { name, value, rule, passed: passes(value) };
    });
    trials.push(trial);
    if (trial.every(({ passed }) => passed)) return { passed: true, trials, bitsNeeded: null };
  }
  return { passed: false, trials, bitsNeeded: null };
}
