// Section 4.4's cutoffs for a device's own firmware. Its chance of a false alarm is for each sample or window, where
// the audit's is for a whole run.
import { proportionWindow } from '../battery/sp800-90b/health/adaptive-proportion.ts';
import { repetitionCutoff } from '../battery/sp800-90b/health/repetition-count.ts';
import { binomialUpperTail } from '../math/statistics.ts';

/** The standard recommends a chance from 2^-20 to 2^-40. */
const ALARM_EXPONENTS: number[] = [20, 30, 40];

export interface HealthCutoffs {
  /** The chance of a false alarm is 2 to the minus this. */
  alarmExponent: number;
  /** The shortest run of one value that raises an alarm. */
  repetitionCount: number;
  window: number;
  /** The least count of a window's first value that raises an alarm. Null when not even a full window may. */
  adaptiveProportion: number | null;
}

/** `minEntropy` is above 0. */
export function healthCutoffs(minEntropy: number, alphabetSize: number): HealthCutoffs[] {
  const window = proportionWindow(alphabetSize);
  return ALARM_EXPONENTS.map((alarmExponent) => {
    let count = 1;
    while (binomialUpperTail(count, window, 2 ** -minEntropy) > 2 ** -alarmExponent) count++;
    const repetitionCount = repetitionCutoff({ minEntropy, falseAlarmBudget: 2 ** -alarmExponent }, 1) as number;
    return { alarmExponent, repetitionCount, window, adaptiveProportion: count > window ? null : count };
  });
}
