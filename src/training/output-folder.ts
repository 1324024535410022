// The folder that a run writes. It may hold other files, and none of them is ever replaced.
import { existsSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { invalidArgument, NeurandError } from '../core/error.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import { blankCard, writeCard } from '../generator/card.ts';
import { shippedModelNames } from '../generator/model.ts';
import {
  MANIFEST_FILE,
  modelFiles,
  type TrainedNetwork,
  toModelName,
  toNetwork,
  weightsHash,
} from '../generator/model-folder.ts';
import { createSeededReader } from '../generator/readers.ts';
import { BITMAP_BYTES, renderTrainingPage, type TrainingRun } from '../pages/training.ts';
import { toCsv } from './log.ts';

export const CHECKPOINT_FILE = 'checkpoint.json';
const LOG_FILE = 'training-log.csv';
const PAGE_FILE = 'training.html';
/** All that `writeModel` writes before the manifest. */
const MODEL_PARTS: string[] = ['weights.bin', 'card.json', LOG_FILE, PAGE_FILE];

export interface FinishedRun extends Pick<TrainingRun, 'settings' | 'log' | 'metricNotes'> {
  command: string;
  untrained: TrainedNetwork;
  trained: TrainedNetwork;
}

const modelNameOf = (folder: string): string => toModelName(basename(resolve(folder)));

export function refuseUnfitFolder(folder: string): void {
  const refuse = (reason: string): never => {
    throw new NeurandError('INVALID_ARGUMENT', `${JSON.stringify(folder)} ${reason}; choose another folder`);
  };
  const holds = (file: string): boolean => existsSync(join(folder, file));
  if (folder === '') throw invalidArgument('out', 'the path of a folder', folder);
  if (existsSync(folder) && !statSync(folder).isDirectory()) refuse('is a file');
  if (holds(MANIFEST_FILE)) refuse('holds a model already, which --from can go on training');
  if (shippedModelNames().includes(modelNameOf(folder))) refuse("would give the model a shipped model's name");
  // Beside a checkpoint, they are from a run that was stopped as it wrote them.
  const inTheWay = holds(CHECKPOINT_FILE) ? [] : MODEL_PARTS.filter(holds);
  if (inTheWay.length > 0) refuse(`holds ${inTheWay.join(' and ')}, which training would replace`);
}

function sampleOf(network: TrainedNetwork): Uint8Array {
  return createSeededReader(toNetwork(network), { seed: Buffer.from('0'), offset: 0n }).randomBytes(BITMAP_BYTES);
}

export function writeModel(folder: string, { command, untrained, trained, ...run }: FinishedRun): void {
  const name = modelNameOf(folder);
  const files = {
    [LOG_FILE]: toCsv(run.log),
    [PAGE_FILE]: renderTrainingPage({ ...run, name, before: sampleOf(untrained), after: sampleOf(trained) }),
    ...modelFiles(name, trained, run.settings),
  };
  writeCard(folder, { ...blankCard(weightsHash(trained.weights)), command });
  for (const [file, contents] of Object.entries(files)) writeAtomically(join(folder, file), contents);
}
