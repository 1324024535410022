// All that is done with a source's samples, once it is known how to read them.
import { checkClaim } from '../credit/claim.ts';
import type { SourceDescription, Symbols } from '../sources/samples.ts';
import type { Flaw } from './flaw.ts';
import { Health } from './health.ts';
import { History } from './history.ts';
import { LiveStream } from './live-stream.ts';

/** Health is judged at least this often, so that the history still holds what came before a flaw. */
const MOST_UNJUDGED_SAMPLES: number = 2 ** 20;
/** The attackers start afresh after this many, since a long healthy past would dilute a new flaw. */
const REACH: number = 2 ** 32;

export interface CheckOptions {
  /** The min-entropy that the source is held to, in bits per sample. Without it, samples must be uniform. */
  claim?: number;
  /** The names of predictors that join the default ones. */
  predictors?: string[];
}

export class Checks {
  readonly description: SourceDescription;
  readonly history: History;
  readonly stream: LiveStream;
  readonly #health: Health;
  readonly #onFlaw: (flaw: Flaw) => void;

  constructor(description: SourceDescription, { claim, predictors = [] }: CheckOptions, onFlaw: (flaw: Flaw) => void) {
    const { alphabetSize, bitsPerSample, inferred, head } = description;
    const fullEntropy = Math.log2(alphabetSize);
    // A source that is stuck from the start looks too narrow for its claim. That calls for an alarm, and not for advice.
    if (claim !== undefined && !(inferred && new Set(head).size === 1)) checkClaim(claim, description);
    const minEntropy = Math.min(claim ?? fullEntropy, fullEntropy);
    const terms = {
      name: 'source',
      generation: 0,
      description,
      reach: REACH,
      claim: minEntropy < fullEntropy ? claim : undefined,
    };
    this.description = description;
    this.history = new History(bitsPerSample);
    this.stream = new LiveStream(terms, predictors, this.history, onFlaw);
    this.#health = new Health(alphabetSize, minEntropy);
    this.#onFlaw = onFlaw;
  }

  push(symbols: Symbols): void {
    this.history.push(symbols);
    this.#health.push(symbols);
    if (this.#health.unjudged >= MOST_UNJUDGED_SAMPLES) this.judgeHealth();
  }

  judgeHealth(): void {
    const flaw = this.#health.judge();
    if (flaw) this.#onFlaw(flaw);
  }
}
