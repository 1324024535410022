// The package's unseeded draws, all safe for secrets.
import { type Draws, drawsFrom } from './draws.ts';
import { embeddedModel, type RunnableModel, UNSEEDED_MODEL } from './embedded-models.ts';
import { createSafeReader } from './readers.ts';

export const {
  randomBytes,
  fill,
  random,
  int,
  normal,
  exponential,
  gamma,
  beta,
  logNormal,
  poisson,
  binomial,
  shuffle,
  choice,
  sample,
  uuid,
  bulk,
}: Draws = drawsFrom(createSafeReader((embeddedModel(UNSEEDED_MODEL) as RunnableModel).network));
