// Listed from the most telling finding to the least.
import type { StreamingTest } from './probe.ts';
import { blockWeights } from './tests/block-weights.ts';
import { bursts } from './tests/bursts.ts';
import { collisions } from './tests/collisions.ts';
import { copies } from './tests/copies.ts';
import { differences } from './tests/differences.ts';
import { divisor } from './tests/divisor.ts';
import { floats } from './tests/floats.ts';
import { frequencies } from './tests/frequencies.ts';
import { gaps } from './tests/gaps.ts';
import { mod3 } from './tests/mod3.ts';
import { neighbourWeights } from './tests/neighbour-weights.ts';
import { rank } from './tests/rank.ts';
import { residues } from './tests/residues.ts';
import { signatureWeights } from './tests/signature-weights.ts';
import { spacings } from './tests/spacings.ts';
import { xorWeights } from './tests/xor-weights.ts';

export const STREAMING_TESTS: StreamingTest[] = [
  copies,
  divisor,
  residues,
  rank,
  differences,
  spacings,
  collisions,
  bursts,
  frequencies,
  floats,
  gaps,
  mod3,
  xorWeights,
  neighbourWeights,
  blockWeights,
  signatureWeights,
];
