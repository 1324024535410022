// Whether training counts: `npm run bench -- contest [PART...] [--model M]`, at the depth that the contest plays. The parts
// are `controls`, `draws` and `practrand`. Every seed is fixed here, and PractRand has no part in training.
import { parseArgs } from 'node:util';
import { ringTarget } from '../../src/distinguisher/targets.ts';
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

const { playedLayers, draws, mutants } = CONTEST_DEFAULTS;
const FINALISTS = 3;
const PRACTRAND_LIMIT: number = 2 ** 30;

const controls = (count: number): Int32Array[] =>
  range(count).map((index) => randomWeights(playedLayers, csprng(`control ${index}`)));

async function judged(name: string, weights: Int32Array): Promise<number> {
  const { bytes, judge } = await bytesNeeded(ringTarget(weights, playedLayers), name);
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

async function judgedAll(name: string, sets: Int32Array[]): Promise<number[]> {
  const sizes: number[] = [];
  for (const [index, weights] of sets.entries()) sizes.push(await judged(`${name} ${index}`, weights));
  return sizes;
}

async function practRandMebibytes(name: string, weights: Int32Array): Promise<number> {
  const chunks = BLOCK_STREAMS.plain(ringTarget(weights, playedLayers).network, '0');
  const doublings = range(5).map((power) => 2 ** (24 + power));
  const result = await practRand(chunks, PRACTRAND_LIMIT, undefined, doublings);
  console.log(`${name} in PractRand: ${outcomeText(result)}`);
  return ((result.isBroken ? 1 : 2) * result.bytes) / 2 ** 20;
}

export async function run(args: string[]): Promise<void> {
  const options = { model: { type: 'string', default: 'gan-v2' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const isChosen = (part: string): boolean => positionals.length === 0 || positionals.includes(part);
  const trained = loadModel(values.model).weights.slice(0, playedLayers * RING_UNITS) as Int32Array;
  if (isChosen('controls') || isChosen('draws')) {
    const row = { work: 'Data that a fresh adversary needs', unit: 'KiB', ours: await judged('trained', trained) };
    if (isChosen('controls')) {
      const sizes = await judgedAll('control', controls(32));
      report({ ...row, peerName: 'the median of 32 controls', peer: median(sizes), target: 30 });
      report({ ...row, peerName: 'the best of them', peer: Math.max(...sizes), target: 1 });
    }
    if (isChosen('draws')) {
      const count = draws + (contest.steps - draws) * mutants;
      const peer = Math.max(...(await judgedAll('finalist', bestDraws(count))));
      report({ ...row, peerName: `the best of ${count} draws`, peer, target: 2 });
    }
  }
  if (isChosen('practrand')) {
    const ours = await practRandMebibytes('trained', trained);
    const sizes: number[] = [];
    for (const [index, weights] of controls(8).entries())
      sizes.push(await practRandMebibytes(`control ${index}`, weights));
    const work = 'Data that PractRand needs, with a clean run counted as twice its length';
    report({ work, unit: 'MiB', ours, peerName: 'the median of 8 controls', peer: median(sizes), target: 2 });
  }
}
