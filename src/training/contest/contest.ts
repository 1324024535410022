// The contest that trains a ring network. In turns, the adversaries learn the present weights, and the generator evolves to escape
// every attack that has lately worked. docs/models.md describes it.
import * as tf from '@tensorflow/tfjs-core';
import { checkInteger } from '../../core/arguments.ts';
import type { RandomBytes } from '../../distinguisher/pairs.ts';
import { MAX_RING_LAYERS, RING_UNITS } from '../../generator/architectures/ring.ts';
import type { TrainedNetwork } from '../../generator/model-folder.ts';
import { median, range } from '../../math/numbers.ts';
import { csprng } from '../../sources/classic/csprng.ts';
import type { Metrics, Recipe, RecipeOptions, Trainer } from '../recipe.ts';
import { ADVERSARIES, type Search } from './adversaries.ts';
import { evolve, toMemory } from './evolve.ts';

interface ContestSettings {
  seed: string;
  layers: number;
  /** The depth that barely mixes, where a flaw shows in little data. Deeper layers repeat these weights. */
  playedLayers: number;
  /** The first steps each try random weights. They are the controls, and the best of them is the starting point. */
  draws: number;
  /** Tried in each later step. */
  mutants: number;
  /** The most attacks that the adversaries remember. */
  memory: number;
}

/** Everything that changes from step to step. */
interface Standing {
  weights: Int32Array;
  /** The weights that have held out longest against a fresh search, and their worst edge. */
  best: Int32Array;
  bestEdge: number;
  /** As `toMemory` gives them, the latest first. */
  attacks: number[];
  controlEdges: number[];
}

export const CONTEST_DEFAULTS: Omit<ContestSettings, 'seed'> = {
  layers: 6,
  playedLayers: 3,
  draws: 16,
  mutants: 64,
  memory: 80,
};

/** The evidence at which an audit fails, in nats. */
const FAILING_EVIDENCE = 13;

/** Odd, so that every layer can be undone. */
export function randomWeights(layers: number, random: RandomBytes): Int32Array {
  return new Int32Array(random(4 * layers * RING_UNITS).buffer).map((weight) => weight | 1);
}

const log2BytesNeeded = (edge: number): number => Math.log2(FAILING_EVIDENCE / edge);

class Contest implements Trainer {
  readonly settings: ContestSettings;
  /** The standing as JSON, a character a value, since a checkpoint holds float32 variables. */
  readonly state: tf.Variable[] = [tf.tidy(() => tf.variable(tf.zeros([4096])))];

  constructor(settings: ContestSettings) {
    this.settings = settings;
    const weights = randomWeights(settings.playedLayers, this.#randomFor(0));
    this.#save({ weights, best: weights, bestEdge: 1, attacks: [], controlEdges: [] });
  }

  network(): TrainedNetwork {
    const { layers } = this.settings;
    const { best } = this.#load();
    const weights = Int32Array.from(range(layers * RING_UNITS), (index) => best[index % best.length]);
    return { architecture: 'ring', shape: [layers, RING_UNITS], weights };
  }

  step(step: number): Metrics {
    const { playedLayers, draws, mutants, memory } = this.settings;
    const random = this.#randomFor(step);
    const standing = this.#load();
    const weights = step <= draws ? randomWeights(playedLayers, random) : evolve(standing, mutants, random);
    const searches: Search[] = ADVERSARIES.map(({ search }) => search(weights, random));
    const edge = Math.max(...searches.map((search) => search.edge));
    const isBest = edge < standing.bestEdge;
    if (isBest) Object.assign(standing, { best: weights, bestEdge: edge });
    if (step <= draws) standing.controlEdges.push(edge);
    if (isBest || step > draws) {
      const found = searches.flatMap(({ attacks }, place) =>
        attacks.slice(0, memory / 4).map((attack) => toMemory(place, attack)),
      );
      standing.attacks = [...new Set([...found, ...(step > draws ? standing.attacks : [])])].slice(0, memory);
      standing.weights = weights;
    }
    this.#save(standing);
    return {
      'data: best so far': log2BytesNeeded(standing.bestEdge),
      'data: this step': log2BytesNeeded(edge),
      'data: median control': log2BytesNeeded(median(standing.controlEdges)),
      'data: best control': log2BytesNeeded(Math.min(...standing.controlEdges)),
      ...Object.fromEntries(
        ADVERSARIES.map(({ name }, at) => [`adversary: ${name}`, log2BytesNeeded(searches[at].edge)]),
      ),
    };
  }

  #randomFor(step: number): RandomBytes {
    return csprng(JSON.stringify(['contest', this.settings.seed, step]));
  }

  #save(standing: Standing): void {
    const text = JSON.stringify({ ...standing, weights: [...standing.weights], best: [...standing.best] });
    const [variable] = this.state;
    tf.tidy(() => variable.assign(tf.tensor(Float32Array.from(Buffer.from(text.padEnd(variable.size))))));
  }

  #load(): Standing {
    const saved = JSON.parse(Buffer.from(Uint8Array.from(this.state[0].dataSync())).toString());
    return { ...saved, weights: Int32Array.from(saved.weights), best: Int32Array.from(saved.best) };
  }
}

export const contest: Recipe = {
  steps: 21,
  checkpointSteps: 1,
  backend: 'wasm',
  takesLayers: true,
  metricNotes: {
    data: 'Log2 of the bytes that the best attack needs to break three layers, beside random weights. Higher is stronger.',
    adversary: 'The same for each adversary. A level line is the limit of its search, where it found nothing.',
  },
  start({ seed, layers = CONTEST_DEFAULTS.layers }: RecipeOptions): Trainer {
    checkInteger('layers', layers, 1, MAX_RING_LAYERS);
    return new Contest({ seed, ...CONTEST_DEFAULTS, layers });
  },
};
