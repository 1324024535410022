// The neural distinguisher, as one of the sentry's attackers. It reads the weights and chooses its own inputs.
import { createDistinguisher } from '../../distinguisher/index.ts';
import type { ModelData } from '../../generator/model.ts';
import { Gambler } from '../../sentry/gambler.ts';
import type { Attacker, Outcome } from '../../sentry/round.ts';

/** A pair is two blocks of 16 bytes. */
const SAMPLES_PER_PAIR = 32;

export function distinguisherAttacker(model: ModelData, layers?: number): Attacker {
  const distinguisher = createDistinguisher(model, layers);
  if (!distinguisher) throw new Error(`the distinguisher cannot attack a ${model.manifest.architecture} network`);
  const gambler = new Gambler();
  return {
    async play(): Promise<Outcome> {
      const { bits, pairs } = distinguisher.round();
      return { samples: SAMPLES_PER_PAIR * pairs, ...gambler.settle({ bits }, () => distinguisher.weakness()) };
    },
  };
}
