// The canary is a generator so weak that every working attacker breaks it. One that does not has gone blind.
import { randomInt } from 'node:crypto';
import { generateSamples } from '../sources/named.ts';
import { type AttackerEntry, defaultPredictors, STREAMING } from './roster.ts';
import { BYTES, type Round } from './round.ts';

export const CANARY = 'the canary';
/** The top bytes of a 10-bit LCG: short, linear and correlated, so that every attacker has its own way to break it. */
const SOURCE = 'lcg:m=2^10';
const SAMPLES: number = 2 ** 14;

export function canaryAttackers(): AttackerEntry[] {
  return [...defaultPredictors(BYTES), STREAMING];
}

export function canaryRound(attacker: string): Round {
  const seed = randomInt(2 ** 31);
  const { samples } = generateSamples(`${SOURCE},seed=${seed}`, SAMPLES);
  // Each canary is a generation of its own, so that the attacker has to learn it anew.
  const stream = { name: CANARY, generation: seed, description: BYTES };
  return { stream, attacker, stretch: { samples, fresh: SAMPLES, isLast: true } };
}
