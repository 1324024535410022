// Whether training counts: `npm run bench -- contest [PART...] --model M`, at the depth that the contest plays. The parts
// are `controls`, `draws` and `practrand`. Every seed is fixed here, and PractRand has no part in training.
import { parseArgs } from 'node:util';
import { ringTarget } from '../../src/distinguisher/targets.ts';
import { packagePath } from '../../src/files/package-path.ts';
import { RING_UNITS } from '../../src/generator/architectures/ring.ts';
import { loadModel } from '../../src/generator/model.ts';
import { median, range } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { ADVERSARIES, attackAt, differences } from '../../src/training/contest/adversaries.ts';
import { CONTEST_DEFAULTS, contest, randomWeights } from '../../src/training/contest/contest.ts';
import { BLOCK_BYTES, BLOCK_STREAMS } from '../support/block-streams.ts';
import { bytesNeeded } from '../support/judges.ts';
import { outcomeText, practRand } from '../support/practrand.ts';
import { report } from '../support/report.ts';
import { appendResult, readResults } from '../support/results-file.ts';

type Judge = (name: string, weights: Int32Array) => Promise<number>;

const RESULTS: string = packagePath('benchmarks/results/contest.jsonl');
const { playedLayers, draws, mutants } = CONTEST_DEFAULTS;
const FINALISTS = 3;
/** PractRand needs over a gigabyte for three layers of random weights, so for it the depth that barely mixes is two. */
const PRACTRAND_LAYERS = 2;
const PRACTRAND_LIMIT: number = 2 ** 30;

const controls = (count: number): Int32Array[] =>
  range(count).map((index) => randomWeights(playedLayers, csprng(`control ${index}`)));

/** Each result is kept under its name, so that the suite resumes. Delete its line to have it measured again. */
async function kept<Result>(name: string, measure: () => Result | Promise<Result>): Promise<Result> {
  const known = readResults<{ name: string; result: Result }>(RESULTS).find((line) => line.name === name);
  const result = known?.result ?? (await measure());
  if (!known) appendResult(RESULTS, { name, result });
  return result;
}

async function kibibytesNeeded(name: string, weights: Int32Array): Promise<number> {
  const { bytes, judge } = await kept(name, () => bytesNeeded(ringTarget(weights, playedLayers), name));
  console.log(`${name}: ${(bytes / 1024).toFixed(1)} KiB, by the ${judge}`);
  return bytes / 1024;
}

/** The draws that the contest's own searches rank highest. Short strides refute most of them in a few milliseconds. */
function bestDraws(count: number): Int32Array[] {
  const random = csprng('draws');
  const quickAttacks = range(16).flatMap((index) =>
    [1, 3].map((order) => attackAt({ lag: BLOCK_BYTES * (index + 1), order })),
  );
  const quickBytes = 2 ** 20;
  let finalists: { weights: Int32Array; edge: number }[] = [];
  for (let draw = 0; draw < count; draw++) {
    const weights = randomWeights(playedLayers, random);
    const toBeat = finalists[FINALISTS - 1]?.edge ?? Number.POSITIVE_INFINITY;
    const refutingPower = 10 + toBeat * quickBytes;
    const powerOf = (attack: number): number => Math.max(...differences.replay(attack, weights, quickBytes, random));
    if (quickAttacks.some((attack) => powerOf(attack) > refutingPower)) continue;
    let edge = 0;
    for (const { search } of ADVERSARIES)
      if (edge < toBeat) edge = Math.max(edge, search(weights, random, toBeat).edge);
    finalists = [...finalists, { weights, edge }].sort((a, b) => a.edge - b.edge).slice(0, FINALISTS);
  }
  return finalists.map(({ weights }) => weights);
}

/** A clean run counts as twice its length. */
async function practRandKibibytes(name: string, weights: Int32Array): Promise<number> {
  const chunks = BLOCK_STREAMS.plain(ringTarget(weights, PRACTRAND_LAYERS).network, '0');
  const result = await kept(`${name} in PractRand, ${PRACTRAND_LAYERS} layers`, () =>
    practRand(chunks, PRACTRAND_LIMIT, undefined, [2 ** 16]),
  );
  console.log(`${name} in PractRand: ${outcomeText(result)}`);
  return ((result.isBroken ? 1 : 2) * result.bytes) / 1024;
}

async function judgeAll(judge: Judge, name: string, sets: Int32Array[]): Promise<number[]> {
  const sizes: number[] = [];
  for (const [index, weights] of sets.entries()) sizes.push(await judge(`${name} ${index}`, weights));
  return sizes;
}

export async function run(args: string[]): Promise<void> {
  const options = { model: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  if (values.model === undefined) throw new Error('name a model that gan-contest trained, with --model');
  const isChosen = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
  function judgeTrained(judge: Judge): Promise<number> {
    const { weights, info } = loadModel(values.model);
    return judge(
      `trained ${info.weightsSha256.slice(0, 8)}`,
      weights.slice(0, playedLayers * RING_UNITS) as Int32Array,
    );
  }
  const row = { work: 'Data that a fresh adversary needs', unit: 'KiB' };
  if (isChosen('controls')) {
    const sizes = await judgeAll(kibibytesNeeded, 'control', controls(32));
    const ours = await judgeTrained(kibibytesNeeded);
    report({ ...row, ours, peerName: 'the median of 32 controls', peer: median(sizes), target: 30 });
    report({ ...row, ours, peerName: 'the best of them', peer: Math.max(...sizes), target: 1 });
  }
  if (isChosen('draws')) {
    const count = draws + (contest.steps - draws) * mutants;
    const best = await kept(`best of ${count} draws`, () => bestDraws(count).map((weights) => [...weights]));
    const finalists = best.map((weights) => Int32Array.from(weights));
    const peer = Math.max(...(await judgeAll(kibibytesNeeded, `finalist of ${count}`, finalists)));
    report({
      ...row,
      ours: await judgeTrained(kibibytesNeeded),
      peerName: `the best of ${count} draws`,
      peer,
      target: 2,
    });
  }
  if (isChosen('practrand')) {
    const peer = median(await judgeAll(practRandKibibytes, 'control', controls(8)));
    const ours = await judgeTrained(practRandKibibytes);
    report({
      work: 'Data that PractRand needs',
      unit: 'KiB',
      ours,
      peerName: 'the median of 8 controls',
      peer,
      target: 2,
    });
  }
}
