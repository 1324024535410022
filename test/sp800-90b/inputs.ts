// Simulated sources. `nist-answers.json` holds what ea_non_iid 1.1.7 gives for each.
import { keystream } from '../support/keystream.ts';

/** `draw(noise, previous, index)` makes each sample from a uniform number in [0, 1) and the sample before. */
export function simulate(length, draw, keyNumber = 1) {
  const noise = keystream(4 * length, keyNumber);
  const samples = new Uint8Array(length);
  for (let index = 0; index < length; index++) {
    samples[index] = draw(noise.readUInt32LE(4 * index) / 2 ** 32, samples[index - 1] ?? 0, index);
  }
  return samples;
}

export const uniform = (length, values) => simulate(length, (noise) => noise * values);
export const repeat = (period, length) => Uint8Array.from({ length }, (_, index) => period[index % period.length]);
const withFault = (samples, position) => samples.with(position, samples[position] ^ 1);

/** Each name's bits per sample and samples. */
export const INPUTS = {
  'ideal bytes': [8, () => uniform(40_000, 256)],
  'ideal bits': [1, () => uniform(300_007, 2)],
  'biased bits': [1, () => simulate(100_000, (noise) => noise < 0.8)],
  'rare ones': [1, () => simulate(100_000, (noise) => noise < 0.001)],
  'sticky bits': [1, () => simulate(100_000, (noise, previous) => previous ^ (noise < 0.1))],
  'bits that never repeat a one': [1, () => simulate(50_000, (noise, previous) => !previous && noise < 0.5)],
  'alternating bits': [1, () => repeat([0, 1], 20_000)],
  'alternating bits with one fault': [1, () => withFault(repeat([0, 1], 20_000), 300)],
  'bits that stick halfway': [1, () => uniform(40_000, 2).fill(1, 20_000)],
  'one set bit': [1, () => withFault(new Uint8Array(10_000), 9_999)],
  'geometric bytes': [8, () => simulate(30_000, (noise) => -8 * Math.log(1 - noise))],
  'a random walk': [6, () => simulate(50_000, (noise, previous) => (previous + 62 + Math.floor(5 * noise)) % 64)],
  'a noisy sine': [8, () => simulate(30_000, (noise, _, index) => 120 + 100 * Math.sin(index / 7) + 6 * noise)],
  'a counter': [8, () => simulate(20_000, (_, previous) => previous + 1)],
  'spikes on silence': [8, () => simulate(30_000, (noise) => (noise < 0.05 ? noise * 20 * 256 : 0))],
  'a short period': [4, () => repeat(uniform(97, 16), 20_000)],
  'a replay of where MultiMMC fills up': [8, () => uniform(104_000, 256).copyWithin(101_000, 98_000, 101_000)],
  'a replay of where LZ78Y fills up': [8, () => uniform(12_000, 256).copyWithin(9_000, 3_000, 6_000)],
  'a long period of bits': [1, () => repeat(uniform(250_000, 2), 270_000)],
  'one long repeat': [4, () => uniform(40_000, 16).copyWithin(30_000, 1_000, 6_000)],
  'three values': [2, () => uniform(200_000, 3)],
  'a die': [3, () => uniform(150_000, 6)],
  'five scattered bytes': [8, () => uniform(20_000, 5).map((value) => [3, 64, 65, 200, 255][value])],
  'two scattered bytes': [8, () => uniform(20_000, 2).map((value) => [48, 207][value])],
  'just enough for MultiMCW': [4, () => uniform(4_096, 16)],
  'too few for MultiMCW': [5, () => uniform(4_095, 32)],
  '300 bytes': [8, () => uniform(300, 256)],
  '40 bits': [1, () => uniform(40, 2)],
};

/** Restart data: each name's bits per sample, claim, and 1,000 rows of 1,000. `nist-restart-answers.json` holds what ea_restart gives. */
export const RESTART_INPUTS = {
  'honest restarts': [4, 3.5, () => uniform(1_000_000, 16)],
  'a first sample that is often the same': [
    8,
    7,
    () => simulate(1_000_000, (noise, _, index) => (index % 1000 === 0 && noise < 0.1 ? 0 : 256 * noise)),
  ],
  'restarts that resume one short loop': [1, 0.9, () => loopedRestarts(uniform(4_000, 2))],
};

function loopedRestarts(loop) {
  return simulate(1_000_000, (_, __, index) => loop[(3 * Math.floor(index / 1000) + (index % 1000)) % loop.length]);
}
