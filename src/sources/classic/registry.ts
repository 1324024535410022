import type { BuiltInSource } from '../parameters.ts';
import { CONGRUENTIAL } from './congruential.ts';
import { csprng, oneAtATime } from './csprng.ts';
import type { Family, KnownGenerator } from './family.ts';
import { JAVA_RANDOM } from './java-random.ts';
import { LAGGED_FIBONACCI } from './lagged-fibonacci.ts';
import { MATH_RANDOM } from './math-random.ts';
import { MERSENNE_TWISTER } from './mersenne-twister.ts';
import { SPLITMIX } from './splitmix.ts';
import { XORSHIFT } from './xorshift.ts';
import { XOSHIRO } from './xoshiro.ts';

/** A search tries them in this order, so the commonest comes first and the costliest last. */
const FAMILIES: Family[] = [
  MATH_RANDOM,
  JAVA_RANDOM,
  CONGRUENTIAL,
  LAGGED_FIBONACCI,
  SPLITMIX,
  XORSHIFT,
  XOSHIRO,
  MERSENNE_TWISTER,
];

export const KNOWN_GENERATORS: KnownGenerator[] = FAMILIES.flatMap(({ generators }) => generators);

export const CLASSIC_SOURCES: BuiltInSource[] = [
  ...FAMILIES.flatMap(({ sources }) => sources),
  {
    name: 'csprng',
    summary: 'AES-256-CTR, the control',
    open: (_, seed) => ({ bitsPerSample: 8, next: oneAtATime(csprng(seed)) }),
  },
];
