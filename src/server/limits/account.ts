import { NeurandError } from '../../core/error.ts';
import type { AccessSettings } from '../settings.ts';

/** A quota may be spent this far ahead. */
const BURST_MS = 1000;
/** Streams keep to the first half of the burst, so the second is always there for the same token's single requests. */
const STREAM_BURST_MS: number = BURST_MS / 2;
/** A chunk from each of a token's streams takes this much of its quota. */
const ROUND_MS = 100;

/** A rate limit, kept as the time up to which the quota is spent. */
class Quota {
  readonly perSecond: number;
  readonly #unit: string;
  #spentUntil: number = 0;

  constructor(perSecond: number, unit: string) {
    this.perSecond = perSecond;
    this.#unit = unit;
  }

  /** Only the debt so far counts, so a request larger than the burst passes, and is paid for afterwards. */
  check(): void {
    const retryAfterMs = this.#spentUntil - performance.now() - BURST_MS;
    if (retryAfterMs < 0) return;
    const message = `the quota of ${this.perSecond} ${this.#unit} a second is spent`;
    throw new NeurandError('RESOURCE_EXHAUSTED', message, { retryAfterMs });
  }

  /** Returns how far ahead the quota was already spent. */
  spend(amount: number): number {
    const now = performance.now();
    const aheadMs = Math.max(0, this.#spentUntil - now);
    this.#spentUntil = now + aheadMs + (1000 * amount) / this.perSecond;
    return aheadMs;
  }
}

/** What one token has used. */
export class Account {
  readonly #requests: Quota;
  readonly #bytes: Quota;
  readonly replyBytesByModel: Map<string, number> = new Map();
  openStreams: number = 0;
  isRevoked: boolean = false;

  constructor({ requestQuota, byteQuota }: Pick<AccessSettings, 'requestQuota' | 'byteQuota'>) {
    this.#requests = new Quota(requestQuota, 'requests');
    this.#bytes = new Quota(byteQuota, 'bytes');
  }

  chargeRequest(): void {
    this.#requests.check();
    this.#requests.spend(1);
  }

  checkBytes(): void {
    this.#bytes.check();
  }

  chargeReply(byteCount: number): void {
    this.#bytes.spend(byteCount);
  }

  get largestChunk(): number {
    return Math.ceil((this.#bytes.perSecond * ROUND_MS) / 1000 / this.openStreams);
  }

  /** Returns how long the stream must wait before it sends the chunk. */
  chargeChunk(byteCount: number): number {
    return Math.max(0, this.#bytes.spend(byteCount) - STREAM_BURST_MS);
  }
}
