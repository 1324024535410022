// Gives odds on one nibble of each sample, from the waves that the search found leaning.
import { range } from '../../math/numbers.ts';
import type { Symbols } from '../../sources/samples.ts';
import {
  type Guesses,
  NO_GUESS,
  NO_WEAKNESS,
  type Predictor,
  type PredictorSettings,
  type StreamShape,
  topBits,
} from '../predictor.ts';
import { bytesReadOf, nibblePart, toBytes } from './bytes.ts';
import { earlierTerms, NIBBLE_VALUES, PROBES, type Probe } from './probes.ts';
import { DifferenceSearch, type Finding, LANES } from './search.ts';

/** Among all the probes' lanes, a perfect stream has one this strong about once in four times. */
const LEAST_POWER = 14;
/** Bounds the time that odds take: the findings bet on in each 16 bytes, and the guesses in one call. */
const MOST_BETS = 24;
const MOST_GUESSES: number = 2 ** 22;
/** Strong waves add up to less than nothing at some values, and one such value must not lose everything. */
const LEAST_ODDS = 0.02;
/** A lean may be luck, or may drift, so a losing bet is dropped. The ceiling keeps early wins from hiding late losses. */
const [LEAST_WEALTH, MOST_WEALTH] = [2 ** -8, 2 ** 12];

/** What one finding adds to the odds, in a row of 16 values for each byte that `earlierTerms` can be. */
interface Bet {
  probe: Probe;
  leans: Float32Array;
  /** Of a gambler who backs this finding alone. */
  wealth: number;
  /** The last byte that it is bet on. */
  end: number;
}

function betOn({ probe, cosine, sine }: Finding): Bet {
  const { table, shift } = probe.wave;
  const leans = new Float32Array(256 * NIBBLE_VALUES);
  for (let earlier = 0; earlier < 256; earlier++) {
    // The byte's other nibble is not guessed, so the lean is the mean over its values.
    for (let byte = 0; byte < 256; byte++) {
      const nibble = ((probe.isXor ? byte ^ earlier : byte + earlier) >> shift) & 15;
      const lean = cosine * table[nibble] + sine * table[NIBBLE_VALUES + nibble];
      leans[NIBBLE_VALUES * earlier + ((byte >> shift) & 15)] += lean / NIBBLE_VALUES;
    }
  }
  return { probe, leans, wealth: 1, end: Number.POSITIVE_INFINITY };
}

function settle(bet: Bet, bytes: Uint8Array, at: number): void {
  const { probe, leans, wealth, end } = bet;
  if (at < probe.order * probe.lag || at > end) return;
  const lean = leans[NIBBLE_VALUES * earlierTerms(bytes, at, probe) + ((bytes[at] >> probe.wave.shift) & 15)];
  bet.wealth = Math.min(MOST_WEALTH, wealth * Math.max(LEAST_ODDS, 1 + lean));
  if (bet.wealth < LEAST_WEALTH) bet.end = at;
}

/** Subtraction and XOR of the same bytes see much the same flaw, and to bet on both would stake twice its worth. */
function isTwin(a: Probe, b: Probe): boolean {
  return a.lag === b.lag && a.order === b.order && a.isXor !== b.isXor;
}

/** The strongest findings, under each lane that they hold for. */
function betsByLane(findings: Finding[]): Bet[][] {
  const lanes = range(LANES).map((): Bet[] => []);
  for (const finding of findings) {
    if (lanes.flat().length >= MOST_BETS) break;
    if (lanes[finding.byte].some(({ probe }) => isTwin(probe, finding.probe))) continue;
    const bet = betOn(finding);
    for (let lane = finding.byte; lane < LANES; lane += finding.wordBytes) lanes[lane].push(bet);
  }
  return lanes;
}

export class DifferencePredictor implements Predictor {
  readonly #shape: StreamShape;
  readonly #width: number;
  readonly #search: DifferenceSearch;
  readonly #onProgress: PredictorSettings['onProgress'];
  #findings: Finding[] = [];

  /** `steps` is the number of bytes that every probe reads. */
  constructor({ shape, steps, onProgress }: PredictorSettings) {
    this.#shape = shape;
    this.#width = bytesReadOf(shape);
    this.#onProgress = onProgress;
    // A lag of whole samples never reads the sample being guessed. A narrow sample has no low nibble.
    const probes = PROBES.filter(
      ({ lag, wave }) => lag % this.#width === 0 && (wave.shift > 0 || shape.bitsPerSample >= 8),
    );
    this.#search = new DifferenceSearch(probes, steps, this.#width);
  }

  async learn(samples: Symbols): Promise<void> {
    this.#search.read(toBytes(samples, this.#shape), this.#onProgress);
    const findings = this.#search.findings(LEAST_POWER);
    // All guesses are at one part of a sample, and the strongest finding decides which.
    const placeOf = ({ byte, probe }: Finding): number => 8 * (byte % this.#width) + probe.wave.shift;
    this.#findings = findings.filter((finding) => placeOf(finding) === placeOf(findings[0]));
  }

  async guess(samples: Symbols, start: number): Promise<Guesses> {
    const values = new Int16Array(samples.length - start).fill(NO_GUESS);
    const [best] = this.#findings;
    if (!best) return { part: topBits(this.#shape, 4), values };
    const width = this.#width;
    const part = nibblePart(this.#shape, best.byte % width, best.probe.wave.shift);
    const bytes = toBytes(samples, this.#shape);
    const lanes = betsByLane(this.#findings);
    const first = start * width + (best.byte % width);
    const spacing = NIBBLE_VALUES >> part.bits;

    function odds(index: number, weights: Float64Array): void {
      const at = first + index * width;
      for (let value = 0; value < weights.length; value++) weights[value] = 1;
      for (const { probe, leans, end } of lanes[at % LANES]) {
        if (at < probe.order * probe.lag || at > end) continue;
        const row = NIBBLE_VALUES * earlierTerms(bytes, at, probe);
        for (let value = 0; value < weights.length; value++) weights[value] += leans[row + spacing * value];
      }
      for (let value = 0; value < weights.length; value++) if (weights[value] < LEAST_ODDS) weights[value] = LEAST_ODDS;
    }

    const weights = new Float64Array(2 ** part.bits);
    for (let index = 0, made = 0; index < values.length && made < MOST_GUESSES; index++) {
      const at = first + index * width;
      if (lanes[at % LANES].length === 0) continue;
      odds(index, weights);
      let likeliest = 0;
      for (let value = 1; value < weights.length; value++) if (weights[value] > weights[likeliest]) likeliest = value;
      values[index] = likeliest;
      made++;
      for (const bet of lanes[at % LANES]) settle(bet, bytes, at);
    }
    return { part, values, odds };
  }

  weakness(): string {
    const [best] = this.#findings;
    if (!best) return NO_WEAKNESS;
    const { wordBytes, byte, probe } = best;
    const { lag, order, isXor, wave } = probe;
    const subject = wordBytes === 1 ? 'every byte' : `byte ${byte} of every ${8 * wordBytes}-bit word`;
    const stride = lag % wordBytes === 0 && wordBytes > 1 ? `${lag / wordBytes} words` : `${lag} bytes`;
    const difference = `${['first', 'second', 'third'][order - 1]} difference by ${isXor ? 'XOR' : 'subtraction'}`;
    return `In ${subject}, the ${difference} at a stride of ${stride} is uneven, at harmonic ${wave.harmonic}.`;
  }
}
