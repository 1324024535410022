// The agent in TensorFlow.js. The kernel plays the episodes; this replays them, to give the update its gradients.

import * as tf from '@tensorflow/tfjs-core';
import { imagePlan } from '../../generator/architectures/ppo-agent/image-plan.ts';
import {
  BITS,
  HEADS,
  type Layer,
  layersOf,
  RECORD,
  STATE_SIZES,
  STEPS,
  sizeOf,
  TAPS,
} from '../../generator/architectures/ppo-agent/layout.ts';
import { sum } from '../../math/numbers.ts';
import { lstmStep } from '../../tensor/layer.ts';
import { trainingNoise, uniformWeights } from '../training-noise.ts';

/**
 * The LSTMs restart from their recorded state this often, so gradients reach no further back through them. The
 * windows of an episode then run side by side, in a tenth of the operations.
 */
export const WINDOW_STEPS = 10;

export interface Outputs {
  /** [episodes, steps, bits] */
  logits: tf.Tensor;
  /** [episodes, steps] */
  values: tf.Tensor;
}

type Apply = (input: tf.Tensor, activation?: 'linear' | 'relu') => tf.Tensor;

function initialLayer({ kind, inputs, outputs, biases }: Layer, noise: Int16Array): number[] {
  // He's rule for the convolutions, and LeCun's for the rest.
  const limit = Math.sqrt((kind === 'convolution' ? 6 : 3) / inputs);
  // The critic starts at zero, so that the first advantages are the rewards and not its noise.
  const isCritic = (index: number): boolean => kind === 'heads' && index % outputs >= BITS;
  const isForgetGate = (index: number): boolean => kind === 'lstm' && Math.floor((4 * index) / outputs) === 1;
  return [
    ...Array.from({ length: biases }, (_, index) => Number(isForgetGate(index))),
    ...uniformWeights(noise, limit).map((weight, index) => (isCritic(index) ? 0 : weight)),
  ];
}

export function initialWeights(seed: string, hasImage: boolean): Float32Array {
  return Float32Array.from(
    layersOf(hasImage).flatMap((layer, depth) =>
      initialLayer(layer, trainingNoise(seed, `agent layer ${depth}`, layer.inputs * layer.outputs)),
    ),
  );
}

/** The biases and weights that make the logits. With these at zero, the policy is uniform. */
export function actorWeights(weights: tf.Tensor, hasImage: boolean): tf.Tensor {
  const heads = tf.slice(weights, weights.size - sizeOf(layersOf(hasImage).at(-1) as Layer));
  return tf.slice(tf.reshape(heads, [-1, HEADS]), 0, [-1, BITS]);
}

function toLayers(weights: tf.Tensor, hasImage: boolean): Apply[] {
  const layers = layersOf(hasImage);
  return tf.split(weights, layers.map(sizeOf)).map((own, depth): Apply => {
    const { inputs, outputs, biases } = layers[depth];
    const [bias, rows] = biases > 0 ? tf.split(own, [biases, inputs * outputs]) : [undefined, own];
    const matrix = tf.reshape(rows, [inputs, outputs]);
    return (input, activation) => tf.fused.matMul({ a: tf.reshape(input, [-1, inputs]), b: matrix, bias, activation });
  });
}

function lstm(layer: Apply, inputs: tf.Tensor[], cells: tf.Tensor, hidden: tf.Tensor): tf.Tensor[] {
  return inputs.map((input) => {
    const [admit, keep, reveal, candidate] = tf.split(layer(tf.concat([input, hidden], 1)), 4, 1);
    ({ cells, hidden } = lstmStep({ admit, keep, reveal, candidate }, cells));
    return hidden;
  });
}

/** The convolutions' output after each step, by the plan. Versions are laid out as [version, episode, channel]. */
function convolveImage(convolutions: Apply[], features: tf.Tensor, episodes: number): tf.Tensor {
  let versions = tf.transpose(tf.reshape(features, [episodes, -1]));
  for (const [depth, { sources }] of imagePlan().entries()) {
    const withZero = tf.concat([tf.zeros([1, versions.shape[1] as number]), versions]);
    const taps = tf.gather(withZero, tf.tensor1d(Int32Array.from(sources)));
    const made = sources.length / TAPS;
    const patches = tf.transpose(tf.reshape(taps, [made, TAPS, episodes, -1]), [0, 2, 1, 3]);
    versions = tf.reshape(convolutions[depth](patches, 'relu'), [made, -1]);
  }
  return tf.transpose(tf.reshape(versions, [STEPS, episodes, -1]), [1, 0, 2]);
}

/** What the agent would have output at each step of `records`, which is [episodes, 1 + steps, record]. */
export function replay(weights: tf.Tensor, hasImage: boolean, records: tf.Tensor): Outputs {
  const [episodes, , recordSize] = records.shape as number[];
  const [lower, upper, ...rest] = toLayers(weights, hasImage);
  const heads = rest.pop() as Apply;

  const windows = tf.reshape(tf.slice(records, 0, [episodes, STEPS]), [-1, WINDOW_STEPS, recordSize]);
  const lastBytes = tf.unstack(tf.slice(windows, [0, 0, RECORD.action], [-1, -1, BITS]), 1);
  const stateSize = sum(STATE_SIZES);
  const state = tf.squeeze(tf.slice(windows, [0, 0, RECORD.state], [-1, 1, stateSize]), [1]);
  const [lowerCells, lowerHidden, upperCells, upperHidden] = tf.split(state, STATE_SIZES, 1);
  const outputs = lstm(upper, lstm(lower, lastBytes, lowerCells, lowerHidden), upperCells, upperHidden);
  let features = tf.reshape(tf.concat(outputs, 1), [episodes * STEPS, -1]);

  if (hasImage) {
    const [first, second] = rest.splice(-2);
    features = tf.concat([features, second(first(convolveImage(rest, features, episodes), 'relu'))], 1);
  }

  const [logits, values] = tf.split(heads(features), [BITS, 1, HEADS - BITS - 1], 1);
  return { logits: tf.reshape(logits, [episodes, STEPS, BITS]), values: tf.reshape(values, [episodes, STEPS]) };
}

/** The natural logarithm of each byte's chance. Its bits are given as 1 and -1, along the last axis. */
export function logChances(logits: tf.Tensor, actions: tf.Tensor): tf.Tensor {
  return tf.neg(tf.sum(tf.softplus(tf.neg(tf.mul(logits, actions))), -1));
}
