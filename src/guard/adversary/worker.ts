// The process in which the guard's adversary plays its rounds.
import { toModel } from '../../generator/model.ts';
import type { Network } from '../../generator/network.ts';
import { uniformAttackers } from '../../sentry/roster.ts';
import { type Attacker, BYTES } from '../../sentry/round.ts';
import { answerRounds, createNamed } from '../../sentry/worker.ts';
import { distinguisherAttacker } from './distinguisher.ts';
import { DISTINGUISHER, freshStream, type ModelRound } from './model-round.ts';

answerRounds<ModelRound>(async (round): Promise<Attacker> => {
  if (!round.copy) return createNamed(uniformAttackers(BYTES), round);
  const { model, layers, roundSamples: fresh } = round.copy;
  if (round.attacker === DISTINGUISHER.name) return distinguisherAttacker(model, layers);
  const attacker = await createNamed(uniformAttackers(BYTES), round);
  const { network, architecture, weights } = toModel(model);
  const stream = freshStream(layers === undefined ? network : (architecture.cuts?.(weights)[layers - 1] as Network));
  return { ...attacker, play: () => attacker.play({ samples: stream.randomBytes(fresh), fresh }) };
});
