// A live source as the sentry sees it. Each attacker gets the newest samples, and skips those that it had no time for.
import { capitalized } from '../audit/wording.ts';
import type { AttackerPlan } from '../sentry/roster.ts';
import type { Outcome, Round, StreamTerms, Stretch } from '../sentry/round.ts';
import { Scoreboard } from '../sentry/scoreboard.ts';
import type { Stream } from '../sentry/sentry.ts';
import { figure } from '../sources/figures.ts';
import { liveAttackers } from './attackers.ts';
import type { Flaw } from './flaw.ts';
import type { History } from './history.ts';

/** Stretches start and end at multiples of this, so that a generator's words keep their places in them. */
const ALIGNMENT = 16;
/** For an attacker that also gets earlier samples. */
const LEAST_FRESH_SAMPLES = 512;

const aligned = (samples: number): number => samples - (samples % ALIGNMENT);

export class LiveStream implements Stream {
  readonly attackers: AttackerPlan[];
  readonly scoreboard: Scoreboard = new Scoreboard();
  estimate: number | undefined;
  hasEnded: boolean = false;
  readonly #terms: StreamTerms;
  readonly #history: History;
  readonly #onFlaw: (flaw: Flaw) => void;
  /** Where each attacker's last round ended. */
  readonly #readUpTo: Map<AttackerPlan, number> = new Map();

  constructor(terms: StreamTerms, predictors: string[], history: History, onFlaw: (flaw: Flaw) => void) {
    this.attackers = liveAttackers(terms, predictors);
    this.#terms = terms;
    this.#history = history;
    this.#onFlaw = onFlaw;
  }

  isReady(attacker: AttackerPlan): boolean {
    const end = aligned(this.#history.samples);
    const fresh = end - (this.#readUpTo.get(attacker) ?? 0);
    if (end < attacker.leastSamples) return false;
    if (this.hasEnded && attacker.answersLate) return true;
    return fresh >= (attacker.earlierSamples ? LEAST_FRESH_SAMPLES : attacker.leastSamples);
  }

  roundFor(attacker: AttackerPlan): Round {
    const { name, roundSamples, earlierSamples = 0 } = attacker;
    const [seen, end] = [this.#readUpTo.get(attacker) ?? 0, aligned(this.#history.samples)];
    const oldest = aligned(this.#history.oldest + ALIGNMENT - 1);
    const { samples } = this.#history.excerpt(
      Math.max(aligned(end - roundSamples), seen - earlierSamples, oldest),
      end,
    );
    this.#readUpTo.set(attacker, end);
    const stretch = { samples, fresh: Math.min(samples.length, end - seen), isLast: this.hasEnded };
    return { stream: this.#terms, attacker: name, stretch };
  }

  settle(attacker: AttackerPlan, outcome: Outcome, round: Round): boolean {
    this.scoreboard.record(attacker.name, outcome);
    this.estimate = outcome.estimate ?? this.estimate;
    if (!outcome.alarm) return false;
    const { samples } = round.stretch as Stretch;
    const endSample = this.#readUpTo.get(attacker) as number;
    const firstSample = endSample - samples.length;
    const { claim } = this.#terms;
    const verdict =
      claim === undefined
        ? 'The samples are not uniform'
        : `The source has less than its claim of ${claim} bits a sample`;
    const finding = `${verdict}. ${capitalized(attacker.title)} found this in samples ${figure(firstSample)} to ${figure(endSample)}. ${outcome.alarm}`;
    const excerpt = { firstSample, samples };
    this.#onFlaw({ kind: 'attack', check: attacker.name, finding, firstSample, endSample, excerpt });
    return false;
  }
}
