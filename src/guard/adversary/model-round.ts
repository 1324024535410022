import { randomBytes } from 'node:crypto';
import { ByteReader } from '../../generator/byte-reader.ts';
import { auditKey } from '../../generator/keys.ts';
import type { ModelData } from '../../generator/model.ts';
import type { Network } from '../../generator/network.ts';
import { type AttackerPlan, HEAVY_WEIGHT } from '../../sentry/roster.ts';
import type { Round } from '../../sentry/round.ts';

export interface ModelRound extends Round {
  /** Given in place of samples: the worker runs its own copy of the model, cut to `layers` if that is set. */
  copy?: { model: ModelData; layers?: number; roundSamples: number };
}

export const DISTINGUISHER: AttackerPlan = {
  name: 'distinguisher',
  title: 'the neural distinguisher',
  weight: HEAVY_WEIGHT,
  leastSamples: 0,
  roundSamples: 0,
};

/** The bare network, under a key that no seed reaches and that is never used again. */
export function freshStream(network: Network): ByteReader {
  return new ByteReader(network(auditKey(randomBytes(32))));
}
