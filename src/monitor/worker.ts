// The process in which the monitor's attackers play their rounds.
import { PREDICTORS } from '../predictors/registry.ts';
import { answerRounds, createNamed } from '../sentry/worker.ts';
import { liveAttackers } from './attackers.ts';

const EVERY_PREDICTOR: string[] = PREDICTORS.map(({ name }) => name);

answerRounds((round) => createNamed(liveAttackers(round.stream, EVERY_PREDICTOR), round));
