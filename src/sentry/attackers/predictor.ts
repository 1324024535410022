// A predictor learns from the start of each stretch, and a gambler backs its guesses at the rest.
import { randomInt } from 'node:crypto';
import { type Guesses, NO_GUESS, type PredictorEntry, partOf } from '../../predictors/predictor.ts';
import { betOdds } from '../../predictors/score.ts';
import type { Symbols } from '../../sources/samples.ts';
import { type Bets, Gambler } from '../gambler.ts';
import type { Attacker, Outcome, StreamTerms } from '../round.ts';

/** An audit scores a predictor against the commonest value. Here bias must count too, or a stuck source would never lose. */
function betsOn(actual: Symbols, guesses: Guesses, { description, claim }: StreamTerms): Bets {
  const { bitsPerSample, alphabetSize } = description;
  const { part, values, odds } = guesses;
  if (odds && claim === undefined && alphabetSize === 2 ** bitsPerSample)
    return { bits: betOdds(actual, guesses).bits };
  let [hits, guessed] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    if (values[index] === NO_GUESS) continue;
    guessed++;
    if (values[index] === partOf(actual[index], part)) hits++;
  }
  // The bits that are not guessed may hold that much of a sample's entropy.
  const bitsAtStake = (claim ?? Math.log2(alphabetSize)) - (bitsPerSample - part.bits);
  // A claim is made of the source as a whole, so a predictor may not pick out the easy samples.
  return { hits, trials: claim === undefined ? guessed : values.length, chance: Math.min(1, 2 ** -bitsAtStake) };
}

export async function predictorAttacker(entry: PredictorEntry, steps: number, terms: StreamTerms): Promise<Attacker> {
  const shape = terms.description;
  const predictor = await entry.create({ shape, steps, seed: randomInt(2 ** 31) });
  const { learnSamples } = entry.budget('quick', shape);
  const gambler = new Gambler();
  return {
    async play({ samples, fresh }): Promise<Outcome> {
      const start = Math.max(samples.length - fresh, Math.min(learnSamples, samples.length >> 1));
      // A copy, so that the samples to be guessed are out of its reach.
      await predictor.learn(samples.subarray(0, start).map((sample) => sample));
      const bets = betsOn(samples.subarray(start), await predictor.guess(samples, start), terms);
      return { samples: fresh, ...gambler.settle(bets, () => predictor.weakness()) };
    },
    dispose: (): void => predictor.dispose?.(),
  };
}
