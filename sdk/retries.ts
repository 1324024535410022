// Decides where and when a failed call is tried again.
import { type ErrorCode, NeurandError } from '../src/core/error.ts';

const FIRST_BACKOFF_MS = 50;
const LONGEST_BACKOFF_MS = 1000;

type Counts = Partial<Record<ErrorCode, number>>;

/** How many fruitless tries one URL gets with each failure. It gets one with any other. */
const MOST_TRIES: Counts = {
  UNAVAILABLE: Number.POSITIVE_INFINITY,
  RESOURCE_EXHAUSTED: Number.POSITIVE_INFINITY,
  // These last, but the URL may be a load balancer with a better replica behind it.
  QUARANTINED: 10,
  MODEL_MISMATCH: 10,
};

/** What one URL has done since the call last made progress. */
interface History {
  counts: Counts;
  tries: number;
  isRuledOut: boolean;
  /** The most telling so far. */
  failure: NeurandError;
}

export interface NextTry {
  index: number;
  waitMs: number;
}

/** Half of it is random, so that clients cut off together do not come back together. */
function backoffMs(tries: number): number {
  return Math.min(FIRST_BACKOFF_MS * 2 ** (tries - 1), LONGEST_BACKOFF_MS) * (1 - Math.random() / 2);
}

/** A quarantine says more than any other refusal, and a refusal more than a lost connection. */
function moreTelling(earlier: NeurandError, later: NeurandError): NeurandError {
  const rank = ({ code }: NeurandError): number => Number(code === 'QUARANTINED') - Number(code === 'UNAVAILABLE');
  return rank(earlier) > rank(later) ? earlier : later;
}

/** The retries of one call. URLs are known by their index. */
export class Retries {
  readonly #budgetMs: number;
  /** Outlasts progress, as a server's Retry-After does. */
  readonly #readyAt: number[];
  readonly #histories: Map<number, History> = new Map();
  #giveUpAt: number = 0;

  constructor(urlCount: number, budgetMs: number) {
    this.#readyAt = Array(urlCount).fill(0);
    this.#budgetMs = budgetMs;
  }

  /** The next try, or undefined to give up. A fruitful try renews the budget and every URL's chances. */
  after(index: number, failure: NeurandError, wasFruitful: boolean, now: number): NextTry | undefined {
    if (wasFruitful) this.#histories.clear();
    if (this.#histories.size === 0) this.#giveUpAt = now + this.#budgetMs;
    const history = this.#histories.get(index) ?? { counts: {}, tries: 0, isRuledOut: false, failure };
    this.#histories.set(index, history);
    const count = (history.counts[failure.code] ?? 0) + (wasFruitful ? 0 : 1);
    history.counts[failure.code] = count;
    const mostTries = MOST_TRIES[failure.code] ?? 1;
    history.isRuledOut = count >= mostTries;
    history.failure = moreTelling(history.failure, failure);
    history.tries++;
    // Longer waits help only with a failure that passes.
    const backoff = backoffMs(Number.isFinite(mostTries) ? 1 : history.tries);
    this.#readyAt[index] = now + (failure.retryAfterMs ?? 0) + backoff;
    return this.#soonestAfter(index, now);
  }

  /** The error to give up with, which lists what each URL did. */
  summary(): NeurandError {
    const histories = [...this.#histories.values()];
    const { code, retryAfterMs, cause } = histories.map(({ failure }) => failure).reduce(moreTelling);
    const parts = histories.map(({ failure, tries }) => failure.message + (tries > 1 ? `, tried ${tries} times` : ''));
    return new NeurandError(code, parts.join('; '), { retryAfterMs, ...(cause !== undefined && { cause }) });
  }

  #soonestAfter(failedIndex: number, now: number): NextTry | undefined {
    let soonest: NextTry | undefined;
    for (let step = 1; step <= this.#readyAt.length; step++) {
      const index = (failedIndex + step) % this.#readyAt.length;
      const history = this.#histories.get(index);
      const waitMs = Math.max(0, this.#readyAt[index] - now);
      // A URL that has not been tried gets its turn however late it is.
      const isInTime = now + waitMs < this.#giveUpAt || (!history && waitMs <= LONGEST_BACKOFF_MS);
      if (isInTime && !history?.isRuledOut && (!soonest || waitMs < soonest.waitMs)) soonest = { index, waitMs };
    }
    return soonest;
  }
}
