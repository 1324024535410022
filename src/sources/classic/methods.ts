// The ways in which programs turn a generator's words into numbers. Each method runs forwards, to make a draw from
// words, and backwards, to say what a draw reveals of them.
import { bitLength, isPowerOfTwo } from './arithmetic.ts';

export type Words = () => bigint;
export type Language = 'JavaScript' | 'Python' | 'Java' | 'C' | 'C++' | 'PHP';

/** Word number `at` lies from `low` to `high`, both included. */
export interface Span {
  at: number;
  low: bigint;
  high: bigint;
}

/** Word number `at`, less its lowest `shift` bits, leaves this remainder. */
export interface Residue {
  at: number;
  shift: number;
  modulus: bigint;
  remainder: bigint;
}

export type Clue = Span | Residue;

/** A fraction lies from `low` up to `high`, or is exactly `low` if the two are equal. */
export interface Interval {
  low: number;
  high: number;
}

export interface Method<Draw, Seen> {
  /** The call, as a programmer would write it. */
  label: string;
  /** Given if only some of the generator's languages have this call. */
  languages?: Language[];
  wordsPerDraw: number;
  /** The chance that a word is thrown away unseen, after which the positions of the clues are wrong. */
  rejectionChance?: number;
  draw(words: Words): Draw;
  /** Counts words from the draw's first. Undefined if the method cannot give such a draw. */
  clues(seen: Seen): Clue[] | undefined;
}

/** Draws from 0 up to `range`. Undefined for a range that the method cannot make. */
export type IntegerMethod = (range: bigint) => Method<bigint, bigint> | undefined;
export type FractionMethod = Method<number, Interval>;

/** The part of a word that a call uses: `(word >> shift) - least`, which lies from 0 up to `range`. */
export interface Output {
  shift: number;
  range: bigint;
  least?: bigint;
}

export function top(wordBits: number, bits: number): Output {
  return { shift: wordBits - bits, range: 1n << BigInt(bits) };
}

function outputOf({ shift, least = 0n }: Output, word: bigint): bigint {
  return (word >> BigInt(shift)) - least;
}

function spanOf({ shift, least = 0n }: Output, at: number, low: bigint, high: bigint): Span {
  return { at, low: (low + least) << BigInt(shift), high: ((high + least + 1n) << BigInt(shift)) - 1n };
}

type Order = 'high first' | 'low first';

interface JoinedNumber {
  range: bigint;
  draw(words: Words): bigint;
  clues(low: bigint, high: bigint): Span[];
}

/** One number whose digits are the outputs of consecutive words. `outputs` starts with the most significant. */
function join(outputs: Output[], order: Order = 'high first'): JoinedNumber {
  const positionOf = (digit: number): number => (order === 'high first' ? digit : outputs.length - 1 - digit);
  const range = outputs.reduce((product, output) => product * output.range, 1n);
  return {
    range,
    draw(words: Words): bigint {
      const drawn = outputs.map(() => words());
      return outputs.reduce(
        (sum, output, digit) => sum * output.range + outputOf(output, drawn[positionOf(digit)]),
        0n,
      );
    },
    clues(low: bigint, high: bigint): Span[] {
      const spans: Span[] = [];
      let weight = range;
      for (const [digit, output] of outputs.entries()) {
        weight /= output.range;
        const [first, last] = [(low / weight) % output.range, (high / weight) % output.range];
        spans.push(spanOf(output, positionOf(digit), first, last));
        // Once a digit is in doubt, those below it could be anything.
        if (first !== last) break;
      }
      return spans;
    },
  };
}

function joinedMethod(label: string, outputs: Output[], order?: Order): Method<bigint, bigint> {
  const { draw, clues } = join(outputs, order);
  return { label, wordsPerDraw: outputs.length, draw, clues: (value) => clues(value, value) };
}

/** The top bits of one word, at most `mostBits` of them. */
export function topBits(label: string, wordBits: number, mostBits: number = wordBits): IntegerMethod {
  return (range) => {
    const bits = bitLength(range) - 1;
    return isPowerOfTwo(range) && bits <= mostBits ? joinedMethod(label, [top(wordBits, bits)]) : undefined;
  };
}

/** A number wider than one output. The most significant word gives only as many of its top bits as are needed. */
export function severalWords(label: string, wordBits: number, outputBits: number, order: Order): IntegerMethod {
  return (range) => {
    const bits = bitLength(range) - 1;
    if (!isPowerOfTwo(range) || bits <= outputBits) return undefined;
    const lower: Output[] = Array(Math.ceil(bits / outputBits) - 1).fill(top(wordBits, outputBits));
    return joinedMethod(label, [top(wordBits, bits - lower.length * outputBits), ...lower], order);
  };
}

/** Each value is a word as it stands, whatever the generator's range may be. */
export function wholeWords(label: string): IntegerMethod {
  return (range) => joinedMethod(label, [{ shift: 0, range }]);
}

/** Draws again until `accept` makes a value of the output. */
function firstAccepted(output: Output, accept: (value: bigint) => bigint | undefined): (words: Words) => bigint {
  return (words) => {
    for (;;) {
      const accepted = accept(outputOf(output, words()));
      if (accepted !== undefined) return accepted;
    }
  };
}

/** `output % range`. An unbiased call rejects the outputs past the last whole multiple of the range. */
export function remainder(label: string, output: Output, bias: 'biased' | 'unbiased' = 'biased'): IntegerMethod {
  return (range) => {
    if (range >= output.range) return undefined;
    const rejected = bias === 'biased' ? 0n : output.range % range;
    return {
      label,
      wordsPerDraw: 1,
      rejectionChance: Number(rejected) / Number(output.range),
      draw: firstAccepted(output, (value) => (value < output.range - rejected ? value % range : undefined)),
      clues: (value) => [{ at: 0, shift: output.shift, modulus: range, remainder: value }],
    };
  };
}

/** The output divided by the number of outputs that each value gets, as libstdc++ does. Those left over are rejected. */
export function quotient(label: string, output: Output): IntegerMethod {
  return (range) => {
    const share = (output.range - 1n) / range;
    if (share === 0n) return undefined;
    return {
      label,
      wordsPerDraw: 1,
      rejectionChance: 1 - Number(share * range) / Number(output.range),
      draw: firstAccepted(output, (value) => (value < share * range ? value / share : undefined)),
      clues: (value) => [spanOf(output, 0, value * share, (value + 1n) * share - 1n)],
    };
  };
}

/** The top half of `output * range`, with Lemire's rejection. */
export function product(label: string, output: Output): IntegerMethod {
  return (range) => {
    if (range >= output.range || isPowerOfTwo(range)) return undefined;
    const rejected = output.range % range;
    const firstFor = (value: bigint): bigint => (value * output.range + range - 1n) / range;
    return {
      label,
      wordsPerDraw: 1,
      rejectionChance: Number(rejected) / Number(output.range),
      draw: firstAccepted(output, (value) =>
        (value * range) % output.range < rejected ? undefined : (value * range) / output.range,
      ),
      clues: (value) => [spanOf(output, 0, firstFor(value), firstFor(value + 1n) - 1n)],
    };
  };
}

/** Draws from the wider range that `widen` gives, and rejects what lies outside the one asked for. */
export function rejecting(method: IntegerMethod, widen: (range: bigint) => bigint): IntegerMethod {
  return (range) => {
    const wideRange = widen(range);
    const wide = wideRange > range ? method(wideRange) : undefined;
    if (!wide) return undefined;
    const draw = (words: Words): bigint => {
      let value = wide.draw(words);
      while (value >= range) value = wide.draw(words);
      return value;
    };
    return { ...wide, rejectionChance: 1 - Number(range) / Number(wideRange), draw };
  };
}

export interface FractionOptions {
  order?: Order;
  /** Unless it is the range of the joined outputs. */
  divisor?: number;
  languages?: Language[];
}

/** Joins the outputs of consecutive words, the most significant listed first, and divides. */
export function fraction(label: string, outputs: Output[], options: FractionOptions = {}): FractionMethod {
  const joined = join(outputs, options.order);
  const { divisor = Number(joined.range), languages } = options;
  const isExact = divisor <= 2 ** 53 && Number.isInteger(Math.log2(divisor));
  const roundingError = isExact ? 0 : divisor * 2 ** -51;
  return {
    label,
    languages,
    wordsPerDraw: outputs.length,
    draw: (words) => Number(joined.draw(words)) / divisor,
    clues({ low, high }: Interval): Clue[] | undefined {
      const end = high * divisor + roundingError;
      const first = BigInt(Math.max(0, Math.ceil(low * divisor - roundingError)));
      const last = BigInt(low === high ? Math.floor(end) : Math.ceil(end) - 1);
      if (first > last || first >= joined.range) return undefined;
      return joined.clues(first, last < joined.range ? last : joined.range - 1n);
    },
  };
}

/** `floor(x * range)`, or `round(x * (range - 1))`, which gives each end half a share. */
export function scaled(method: FractionMethod, rounding: 'floor' | 'round' = 'floor'): IntegerMethod {
  return (range) => {
    if (range > 2n ** 53n) return undefined;
    const [scale, lift] = rounding === 'floor' ? [Number(range), 0] : [Number(range) - 1, 0.5];
    // Below this scale the product is rounded across a whole number too rarely to allow for.
    const slack = scale > 2 ** 36 ? 2 ** -52 : 0;
    return {
      ...method,
      label: `${rounding}(k * ${method.label})`,
      draw: (words) => BigInt(Math[rounding](method.draw(words) * scale)),
      clues: (value) =>
        method.clues({ low: (Number(value) - lift) / scale - slack, high: (Number(value) + 1 - lift) / scale + slack }),
    };
  };
}

/** Marks a method as belonging to some of its generator's languages. */
export function only(languages: Language[], method: IntegerMethod): IntegerMethod {
  return (range) => {
    const made = method(range);
    return made && { ...made, languages };
  };
}

/** What programs do with a generator that comes with no calls of its own. */
export function commonMethods(wordBits: number): { integers: IntegerMethod[]; fractions: FractionMethod[] } {
  const whole = top(wordBits, wordBits);
  const fractions =
    wordBits === 32
      ? [
          fraction('word / 2^32', [whole]),
          fraction('word / (2^32 - 1)', [whole], { divisor: 2 ** 32 - 1 }),
          fraction('(word >> 8) / 2^24', [top(32, 24)]),
        ]
      : [
          fraction('(word >> 11) / 2^53', [top(64, 53)]),
          fraction('(word >> 12) / 2^52', [top(64, 52)]),
          fraction('word / 2^64', [whole]),
        ];
  const integers = [
    topBits('whole words, or their top bits', wordBits),
    severalWords('words side by side', wordBits, wordBits, 'high first'),
    scaled(fractions[0]),
    remainder('word % n', whole),
  ];
  return { integers, fractions };
}
