// Table 1 of the GAN paper with controls, then our predictors on the same generators.
// Arguments: [FOLDER [STEPS]]. Models are trained into FOLDER, by default a temporary one, unless they are there.
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AuditReport, audit, type TaskRunner } from '../../src/audit/index.ts';
import { starredRows } from '../../src/audit/stages/sp800-22/second-level.ts';
import { createWorkerPool } from '../../src/audit/tasks/worker-pool.ts';
import { type modulo, paperStreams } from '../../src/generator/architectures/paper-gan.ts';
import { loadModel } from '../../src/generator/model.ts';
import { MANIFEST_FILE } from '../../src/generator/model-folder.ts';
import { wrap } from '../../src/predictors/algebraic/lanes.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { train } from '../../src/training/train.ts';
import { trainingNoise } from '../../src/training/training-noise.ts';
import { percent } from '../support/report.ts';

const RECIPES: string[] = ['gan-paper-predictive', 'gan-paper-discriminative'];
const TRAINING_SEEDS: string[] = ['0', '1', '2'];
/** The paper's example in its equation 8. */
const EVALUATION_SEED = 10;
/** Ten sequences of 10^6 bits. */
const EVALUATION_BYTES = 1_250_000;
const IDEAL_RUNS = 20;

type Rows = NonNullable<AuditReport['sp80022']>['rows'];

function sum<Item>(items: Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

async function trainedFolder(parent: string, recipe: string, seed: string, steps?: number): Promise<string> {
  const out = join(parent, [recipe, seed, ...(steps === undefined ? [] : [`${steps}-steps`])].join('-'));
  if (!existsSync(join(out, MANIFEST_FILE))) await train({ recipe, seed, steps, out });
  return out;
}

function weightsIn(folder: string): Float32Array {
  return loadModel(folder).weights as Float32Array;
}

function evaluationBytes(weights: Float32Array, activation?: typeof modulo): Uint8Array {
  const bytes = new Uint8Array(EVALUATION_BYTES);
  paperStreams(weights, activation)(EVALUATION_SEED)(0n, bytes);
  return bytes;
}

/** Uniform, with the same root mean square. */
function randomLike(weights: Float32Array, label: string): Float32Array {
  const limit = Math.hypot(...weights) * Math.sqrt(3 / weights.length);
  return Float32Array.from(trainingNoise('control', label, weights.length), (value) => (limit * value) / 2 ** 15);
}

/** One line of the table. A row that applied to no sequence, which STS leaves blank, neither passes nor fails. */
async function printTableLine(name: string, samples: Uint8Array[], runner: TaskRunner): Promise<void> {
  const runs: Rows[] = [];
  for (const bytes of samples) {
    const { sp80022 } = await audit(bytes, { format: 'u8', bits: 8, only: ['sp800-22'], runner });
    runs.push((sp80022?.rows ?? []).filter(({ total }) => total > 0));
  }
  const rows = runs.flat();
  const failedInstances = sum(rows, ({ total, passed }) => total - passed) / sum(rows, ({ total }) => total);
  const failedRows = sum(runs, (run) => starredRows(run) / run.length) / runs.length;
  const counts = runs.map((run) => `${starredRows(run)}/${run.length}`).join(' ');
  const alwaysFailed = [...new Set(rows.map(({ test }) => test))].filter((test) =>
    runs.every((run) => starredRows(run.filter((row) => row.test === test)) > 0),
  );
  console.log(`  ${name}: ${percent(failedRows)} of rows fail (${counts}), ${percent(failedInstances)} of instances`);
  if (alwaysFailed.length > 0) console.log(`    in every run: ${alwaysFailed.join(', ')}`);
}

async function printBreak(model: string, runner: TaskRunner): Promise<void> {
  const { verdict, predictors = [] } = await audit(
    { model, bytes: EVALUATION_BYTES },
    { only: ['predictors'], runner },
  );
  console.log(`  ${model}: ${verdict}`);
  for (const { name, accuracy, baseline, trials, weakness } of predictors.filter(({ broken }) => broken)) {
    console.log(`    ${name}: ${percent(accuracy)} of ${trials} guesses, blind ${percent(baseline)}. ${weakness}`);
  }
}

export async function run([parent = mkdtempSync(join(tmpdir(), 'paper-gans-')), steps]: string[]): Promise<void> {
  const runner = createWorkerPool();
  for (const recipe of RECIPES) {
    console.log(recipe);
    const [untrained, trained]: string[][] = [[], []];
    for (const seed of TRAINING_SEEDS) {
      untrained.push(await trainedFolder(parent, recipe, seed, 0));
      trained.push(await trainedFolder(parent, recipe, seed, steps === undefined ? undefined : Number(steps)));
    }
    const weights = trained.map(weightsIn);
    const lines = {
      before: untrained.map((folder) => evaluationBytes(weightsIn(folder))),
      after: weights.map((each) => evaluationBytes(each)),
      'random weights of that size': weights.map((each, run) => evaluationBytes(randomLike(each, `${recipe} ${run}`))),
      'after, mod 65,536': weights.map((each) => evaluationBytes(each, (value) => wrap(value, 2 ** 16))),
    };
    for (const [name, samples] of Object.entries(lines)) await printTableLine(name, samples, runner);
    for (const model of trained) await printBreak(model, runner);
  }
  console.log('Control');
  const ideal = Array.from({ length: IDEAL_RUNS }, (_, run) => csprng(`paper-gans ${run}`)(EVALUATION_BYTES));
  await printTableLine('AES-256-CTR', ideal, runner);
  await runner.close();
}
