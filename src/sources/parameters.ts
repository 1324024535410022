// The settings of a built-in source, as in `lcg:a=69069,m=2^32`.
import { invalidArgument } from '../core/error.ts';

/** Decimal or hex digits, or a power of two with an optional offset, as moduli are usually written. */
const WHOLE_NUMBER = /^(?:(\d{1,80}|0x[\da-fA-F]{1,64})|2\^(\d{1,3})([+-]\d{1,80})?)$/;

export class Parameters {
  /** Every setting that the source asked for, defaults included. */
  readonly used: Map<string, string> = new Map();
  readonly #given: Map<string, string> = new Map();

  constructor(text: string) {
    for (const setting of text === '' ? [] : text.split(',')) {
      const [name, value, extra] = setting.split('=').map((side) => side.trim());
      if (!value || extra !== undefined || this.#given.has(name)) {
        throw invalidArgument("a source's setting", 'NAME=VALUE, each name once', setting);
      }
      this.#given.set(name, value);
    }
  }

  #text(name: string, fallback: string): string {
    const text = this.#given.get(name) ?? fallback;
    this.used.set(name, text);
    return text;
  }

  big(name: string, fallback: string, min: bigint = 0n): bigint {
    const text = this.#text(name, fallback);
    const [match, digits, exponent, offset = '0'] = WHOLE_NUMBER.exec(text) ?? [];
    const value = match && (digits ? BigInt(digits) : 2n ** BigInt(exponent) + BigInt(offset));
    if (typeof value === 'bigint' && value >= min) return value;
    throw invalidArgument(name, `a whole number from ${min}, in digits or like 0xff or 2^31-1`, text);
  }

  real(name: string, fallback: number, min: number, max: number): number {
    const text = this.#text(name, String(fallback));
    if (Number(text) >= min && Number(text) <= max) return Number(text);
    throw invalidArgument(name, `a number from ${min} to ${max}`, text);
  }

  integer(name: string, fallback: number, min: number, max: number): number {
    const value = this.real(name, fallback, min, max);
    if (Number.isInteger(value)) return value;
    throw invalidArgument(name, 'a whole number', value);
  }

  refuseUnused(sourceName: string): void {
    const unknown = [...this.#given.keys()].find((name) => !this.used.has(name));
    if (unknown === undefined) return;
    throw invalidArgument(`a setting of ${sourceName}`, `one of ${[...this.used.keys()].join(', ')}`, unknown);
  }
}

/** An endless stream of samples: each call of `next` returns one symbol. */
export interface Sampler {
  bitsPerSample: number;
  next: () => number;
}

export interface BuiltInSource {
  name: string;
  summary: string;
  open(parameters: Parameters, seed: number): Sampler;
}
