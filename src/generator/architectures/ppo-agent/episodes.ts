// Plays episodes on the kernel, for serving and for training alike.
import { createCipheriv } from 'node:crypto';
import { loadKernel } from '../../../kernels/load.ts';
import { imagePlan } from './image-plan.ts';
import { type AgentWeights, BITS, EPISODE_RECORDS, RECORD_SIZE, STEPS, TAPS } from './layout.ts';

export const SAMPLER_KEY_BYTES = 32;
const SAMPLER_BLOCK_BYTES = 16;
/** A 32-bit word for each bit, so that a chance is resolved to 2^-32. */
const NOISE_BYTES: number = STEPS * BITS * 4;
const ZEROS: Uint8Array = new Uint8Array(NOISE_BYTES);

/** Views of the kernel's memory, good until it plays again. */
export interface Episode {
  bytes: Uint8Array;
  records: Float32Array;
}

type Addresses = Record<'WEIGHTS' | 'NOISE' | 'BYTES' | 'RECORDS' | 'SOURCES' | 'STARTS', WebAssembly.Global>;

interface Exports extends Addresses {
  MAX_VERSIONS: WebAssembly.Global;
  play(steps: number, hasImage: boolean): void;
}

interface Kernel {
  play: Exports['play'];
  weights: Float32Array;
  noise: Uint8Array;
  episode: Episode;
}

/** One instance serves every agent: it keeps nothing between episodes, and instances are dear. */
let sharedKernel: Kernel | undefined;

function startKernel(): Kernel {
  const { play, memory, WEIGHTS, NOISE, BYTES, RECORDS, SOURCES, STARTS, MAX_VERSIONS } = loadKernel<Exports>('ppo');
  for (const [layer, { sources, starts }] of imagePlan().entries()) {
    new Uint16Array(memory.buffer, SOURCES.value).set(sources, layer * MAX_VERSIONS.value * TAPS);
    new Uint16Array(memory.buffer, STARTS.value).set(starts, layer * starts.length);
  }
  return {
    play,
    weights: new Float32Array(memory.buffer, WEIGHTS.value),
    noise: new Uint8Array(memory.buffer, NOISE.value, NOISE_BYTES),
    episode: {
      bytes: new Uint8Array(memory.buffer, BYTES.value, STEPS),
      records: new Float32Array(memory.buffer, RECORDS.value, EPISODE_RECORDS * RECORD_SIZE),
    },
  };
}

/** The sampler: AES-256-CTR, of which each episode owns a stretch. All of the agent's randomness comes from here. */
function noiseFrom(key: Uint8Array, episode: bigint): () => Uint8Array {
  const block = episode * BigInt(NOISE_BYTES / SAMPLER_BLOCK_BYTES);
  const counter = Buffer.from(block.toString(16).padStart(2 * SAMPLER_BLOCK_BYTES, '0'), 'hex');
  const cipher = createCipheriv('aes-256-ctr', key.subarray(0, SAMPLER_KEY_BYTES), counter);
  return () => cipher.update(ZEROS);
}

/** Each call of the result plays the next episode, or only its first `steps`. */
export function episodesFrom(agent: AgentWeights, key: Uint8Array, first: bigint = 0n): (steps?: number) => Episode {
  sharedKernel ??= startKernel();
  const kernel = sharedKernel;
  const nextNoise = noiseFrom(key, first);
  return (steps = STEPS) => {
    kernel.weights.set(agent.weights);
    kernel.noise.set(nextNoise());
    kernel.play(steps, agent.hasImage);
    return kernel.episode;
  };
}
