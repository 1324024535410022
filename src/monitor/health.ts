// The tests that see every sample: SP 800-90B's two health tests, and the search for loops.
import type { HealthResult, HealthTest } from '../battery/sp800-90b/health/health-test.ts';
import { createHealthTests } from '../battery/sp800-90b/health/registry.ts';
import { figure } from '../sources/figures.ts';
import type { Symbols } from '../sources/samples.ts';
import type { Flaw } from './flaw.ts';
import { type Loop, LoopTest } from './loop-test.ts';

/** For each test. A hundred years at 10^9 samples a second are under 2^62 samples. */
const FALSE_ALARMS_A_SAMPLE: number = 2 ** -70;

const FINDINGS: Record<HealthResult['test'], (count: string, start: string) => string> = {
  repetitionCount: (count, start) =>
    `The source is stuck: from sample ${start}, one value came ${count} times in a row`,
  adaptiveProportion: (count, start) =>
    `The source has lost entropy: one value came ${count} times in the short window from sample ${start}`,
};

export class Health {
  readonly #alphabetSize: number;
  readonly #minEntropy: number;
  readonly #loopTest: LoopTest;
  #tests: HealthTest[];
  /** The place in the stream at which `#tests` began. */
  #testedFrom: number = 0;
  #samples: number = 0;
  #loop: Loop | undefined;
  /** How many samples have come since the last judgement. */
  unjudged: number = 0;

  constructor(alphabetSize: number, minEntropy: number) {
    this.#alphabetSize = alphabetSize;
    this.#minEntropy = minEntropy;
    this.#loopTest = new LoopTest(minEntropy);
    this.#tests = createHealthTests(alphabetSize);
  }

  push(symbols: Symbols): void {
    for (const test of this.#tests) test.push(symbols);
    const loop = this.#loopTest.push(symbols);
    this.#loop ??= loop;
    this.#samples += symbols.length;
    this.unjudged += symbols.length;
  }

  /** The budget grows with the samples, so the cutoffs never move, and judging often raises no more false alarms. */
  judge(): Flaw | undefined {
    if (this.unjudged === 0) return undefined;
    const falseAlarmBudget = FALSE_ALARMS_A_SAMPLE * (this.#samples - this.#testedFrom);
    const failure = this.#tests
      .map((test) => test.judge({ minEntropy: this.#minEntropy, falseAlarmBudget }))
      .find(({ status }) => status === 'fail');
    const flaw = failure ? this.#failureFlaw(failure) : this.#loop && loopFlaw(this.#loop);
    this.unjudged = 0;
    this.#loop = undefined;
    if (failure) {
      // A test remembers its worst stretch for good.
      this.#tests = createHealthTests(this.#alphabetSize);
      this.#testedFrom = this.#samples;
    }
    return flaw;
  }

  #failureFlaw({ test, title, worst, cutoff }: HealthResult): Flaw {
    const firstSample = this.#testedFrom + worst.start;
    const finding = `${FINDINGS[test](figure(worst.count), figure(firstSample))}, where the cutoff is ${cutoff}.`;
    return { kind: 'health', check: title.toLowerCase(), finding, firstSample, endSample: firstSample + worst.count };
  }
}

function loopFlaw({ start, length, distance }: Loop): Flaw {
  const finding = `The source repeats itself: by sample ${figure(start)}, it was copying what came ${figure(distance)} samples earlier.`;
  return { kind: 'health', check: 'loop', finding, firstSample: start, endSample: start + length };
}
