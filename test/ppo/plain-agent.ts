// The agent as the paper describes it, with the library's own LSTM cell and whole-image convolutions at every step.
import * as tf from '@tensorflow/tfjs-core';
import { layersOf, sizeOf } from '../../src/generator/architectures/ppo-agent/layout.ts';
import { initialWeights } from '../../src/training/ppo/agent.ts';
import { trainingNoise } from '../../src/training/training-noise.ts';

/** No weight is zero, and the image moves the logits as much as the LSTM does. */
export function livelyAgent(seed, hasImage = true) {
  const weights = initialWeights(seed, hasImage);
  const noise = trainingNoise(seed, 'lively', weights.length);
  return { hasImage, weights: weights.map((weight, index) => 1.5 * weight + noise[index] / 2 ** 18) };
}

function unpack(weights, hasImage) {
  const layers = layersOf(hasImage);
  return tf.split(weights, layers.map(sizeOf)).map((own, depth) => {
    const { inputs, outputs, biases } = layers[depth];
    return { bias: biases && tf.slice(own, 0, biases), matrix: tf.reshape(tf.slice(own, biases), [inputs, outputs]) };
  });
}

/** The library orders its gates input, candidate, forget, output. */
function lstmCell({ matrix, bias }, input, [cells, hidden]) {
  const reorder = (gates) => {
    const [admit, keep, reveal, candidate] = tf.split(gates, 4, -1);
    return tf.concat([admit, candidate, keep, reveal], -1);
  };
  return tf.basicLSTMCell(0, reorder(matrix), reorder(bias), input, cells, hidden);
}

const dense = ({ matrix, bias }, input) => tf.add(tf.matMul(input, matrix), bias);

/** [100, 12]: the heads at each step of an episode in which `bytes` were played. `atStep` may replace the LSTM state. */
export function plainHeads(weights, hasImage, bytes, atStep = (_step, states) => states) {
  const [lower, upper, ...rest] = unpack(weights, hasImage);
  let states = [16, 8].map((units) => [tf.zeros([1, units]), tf.zeros([1, units])]);
  const piled = [];
  for (let step = 0; step < 100; step++) {
    const bits = Array.from({ length: 8 }, (_, bit) => (step === 0 ? 0 : 2 * ((bytes[step - 1] >> (7 - bit)) & 1) - 1));
    states = atStep(step, states);
    states[0] = lstmCell(lower, tf.tensor([bits]), states[0]);
    states[1] = lstmCell(upper, states[0][1], states[1]);
    piled.push(states[1][1]);
  }
  const features = tf.concat(piled);
  if (!hasImage) return dense(rest[0], features);

  const cells = tf.concat([features, tf.zeros([100, 1])], 1);
  const isWritten = tf.reshape(tf.linalg.bandPart(tf.ones([100, 100]), -1, 0), [100, 100, 1]);
  const byCellRow = tf.reshape(tf.mul(isWritten, cells), [1000, 10, 3, 3]);
  let images = tf.reshape(tf.transpose(byCellRow, [0, 2, 1, 3]), [100, 30, 30, 1]);
  for (const { matrix } of rest.slice(0, 5)) {
    images = tf.relu(tf.conv2d(images, tf.reshape(matrix, [3, 3, -1, 4]), 2, 'same'));
  }
  const summary = dense(rest[6], tf.relu(dense(rest[5], tf.reshape(images, [100, 4]))));
  return dense(rest[7], tf.concat([features, summary], 1));
}
