// The process in which the standing adversary plays its rounds. It keeps the predictors, and nothing else.
import { randomBytes, randomInt } from 'node:crypto';
import { type ModelData, toModel } from '../../generator/model.ts';
import { type Guesses, NO_GUESS, type Predictor, partOf, type StreamShape } from '../../predictors/predictor.ts';
import { findPredictor } from '../../predictors/registry.ts';
import { generateSamples } from '../../sources/named.ts';
import { answerRequests } from '../subprocess.ts';
import type { Bets } from './gambler.ts';
import { freshSamples } from './samples.ts';

export interface Round {
  /** Rounds of one stream and one predictor build on what it has learned. */
  stream: string;
  predictor: string;
  samples: Uint8Array | { model: ModelData; count: number } | { source: string; count: number };
}

export interface RoundResult extends Bets {
  samples: number;
  weakness: string;
  /** Of all its threads, since the process began. */
  cpuMs: number;
}

const SHAPE: StreamShape = { bitsPerSample: 8, alphabetSize: 256, bitOrder: 'msb' };

const predictors: Map<string, Predictor> = new Map();

async function predictorFor({ stream, predictor: name }: Round): Promise<Predictor> {
  const key = `${stream} ${name}`;
  const entry = findPredictor(name);
  const predictor =
    predictors.get(key) ??
    (await entry.create({ shape: SHAPE, steps: entry.budget('quick', SHAPE).steps, seed: randomInt(2 ** 31) }));
  predictors.set(key, predictor);
  return predictor;
}

function samplesFor({ samples }: Round): Uint8Array {
  if (samples instanceof Uint8Array) return samples;
  if ('source' in samples) return generateSamples(samples.source, samples.count).samples as Uint8Array;
  return freshSamples(toModel(samples.model).network, samples.count);
}

/**
 * The rival guesses at random, so on uniform samples each of the two is as likely as the other to be right alone.
 * An audit's rival is the commonest value, but here bias must count too: a stuck generator would never lose to that.
 */
function betAgainstChance(actual: Uint8Array, { part, values }: Guesses): Bets {
  const rival = randomBytes(values.length);
  const bets = { wins: 0, losses: 0 };
  for (let index = 0; index < values.length; index++) {
    if (values[index] === NO_GUESS) continue;
    const value = partOf(actual[index], part);
    const [isRight, isRivalRight] = [values[index] === value, partOf(rival[index], part) === value];
    if (isRight && !isRivalRight) bets.wins++;
    if (isRivalRight && !isRight) bets.losses++;
  }
  return bets;
}

answerRequests<Round, RoundResult>(async (round) => {
  const samples = samplesFor(round);
  const start = samples.length >> 1;
  const predictor = await predictorFor(round);
  await predictor.learn(Uint8Array.from(samples.subarray(0, start)));
  const bets = betAgainstChance(samples.subarray(start), await predictor.guess(samples, start));
  const { user, system } = process.cpuUsage();
  return { ...bets, samples: samples.length, weakness: predictor.weakness(), cpuMs: (user + system) / 1000 };
});
