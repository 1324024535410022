// Simulated signals with and without noise, as unsigned samples of a given width.
import { keystream } from '../support/keystream.ts';

const LENGTH = 40_000;
const noise = keystream(8 * LENGTH, 5);
const uniform = (index, second = 0) => (noise.readUInt32LE(8 * index + 4 * second) + 0.5) / 2 ** 32;
const normal = (index) => Math.sqrt(-2 * Math.log(uniform(index))) * Math.cos(2 * Math.PI * uniform(index, 1));

/** `value(index, previous)` is wrapped to the width. */
function signal(bits, value, first = 1) {
  const samples = new (bits <= 8 ? Uint8Array : bits <= 16 ? Uint16Array : Uint32Array)(LENGTH);
  for (let index = 0, previous = first; index < LENGTH; index++) {
    previous = value(index, previous);
    samples[index] = previous - 2 ** bits * Math.floor(previous / 2 ** bits);
  }
  return { bits, samples };
}

/** `shape` stays within -1 and 1, and `noise` is in steps. */
const wave = (bits, shape, noise = (_) => 0, round = Math.round) =>
  signal(bits, (index) => 2 ** (bits - 1) + round(0.4 * 2 ** bits * shape(index) + noise(index)));
const tones = (count) => (index) => {
  let total = 0;
  for (let tone = 1; tone <= count; tone++) total += Math.sin(index * ((tone * tone * 0.3731093) % 3) + tone) / count;
  return total;
};
const chirp = (rate) => (index) => Math.sin(0.01 * index + rate * index * index);
const scaled = ({ bits, samples }, shift) => signal(bits + shift, (index) => samples[index] * 2 ** shift);
const asBytes = ({ samples }) => ({ bits: 8, samples: new Uint8Array(samples.buffer) });

function congruential(bits, multiplier, increment, modulus) {
  let state = 12_345n;
  return signal(bits, () => {
    state = (state * multiplier + increment) % modulus;
    return Number((state << BigInt(bits)) / modulus);
  });
}

function xorshift(_, word) {
  const first = word ^ (word << 13);
  const second = first ^ (first >>> 17);
  return second ^ (second << 5);
}

export const DETERMINISTIC = {
  'a byte counter': () => signal(8, (index) => index),
  'a 16-bit counter with a stride': () => signal(16, (index) => 12_347 * index),
  'a 32-bit counter with a stride': () => signal(32, (index) => 2_654_435_761 * index),
  'a counter that wraps at a prime': () => signal(20, (index) => (387_433 * index) % 1_000_003),
  'a 32-bit counter with a fractional stride': () => signal(32, (index) => Math.floor(1_234_567_890.3719 * index)),
  'a sawtooth': () => wave(16, (index) => 2 * ((0.0137193 * index) % 1) - 1),
  squares: () => signal(24, (index) => 7 * index * index),
  'an 8-bit tone': () => wave(8, tones(1)),
  'two 16-bit tones': () => wave(16, tones(2)),
  'two tones, cut toward zero': () => wave(16, tones(2), undefined, Math.trunc),
  'twelve 24-bit tones': () => wave(24, tones(12)),
  'three 32-bit tones': () => wave(32, tones(3)),
  '12-bit tones in the top of 16 bits': () => scaled(wave(12, tones(2)), 4),
  '16-bit tones, read as bytes': () => asBytes(wave(16, tones(2))),
  'a slow chirp': () => wave(16, chirp(1e-6)),
  'a fast 24-bit chirp': () => wave(24, chirp(3e-5)),
  'a tone that wavers': () => wave(12, (index) => Math.sin(0.7 * index + 5 * Math.sin(0.00313 * index))),
  'the top bytes of a congruential generator': () => congruential(8, 1_103_515_245n, 12_345n, 2n ** 31n),
  'a 16-bit congruential generator with a prime modulus': () => congruential(16, 48_271n, 0n, 2n ** 31n - 1n),
  'a 32-bit congruential generator': () => congruential(32, 25_214_903_917n, 11n, 2n ** 48n),
  xorshift32: () => signal(32, xorshift),
};

/** Each name's true min-entropy given all earlier samples, and its signal. */
export const NOISY = {
  'ideal bytes': [8, () => signal(8, (index) => Math.floor(256 * uniform(index)))],
  'biased bits': [0.152, () => signal(1, (index) => Number(uniform(index) < 0.9))],
  'sticky bits': [0.152, () => signal(1, (index, previous) => previous ^ Number(uniform(index) < 0.1))],
  'normal noise': [
    5.65,
    () =>
      wave(
        12,
        () => 0,
        (index) => 20 * normal(index),
      ),
  ],
  'noise of limited bandwidth': [
    3.65,
    () => signal(16, (index, last) => 32_768 + 0.99 * (last - 32_768) + 5 * normal(index), 32_768),
  ],
  'tones with faint noise': [1.38, () => wave(16, tones(2), normal)],
  'tones with noise': [5.65, () => wave(16, tones(2), (index) => 20 * normal(index))],
  'a chirp with noise': [3.33, () => wave(16, chirp(3e-5), (index) => 4 * normal(index))],
  'a clock with jitter': [
    1,
    () => signal(32, (index, previous) => previous + 1_000_003 + Number(uniform(index) < 0.5)),
  ],
  'a clock that ticks once or twice': [
    1,
    () => signal(32, (index, previous) => previous + (uniform(index) < 0.5 ? 1000 : 2000)),
  ],
  'a sawtooth with noise': [
    3.33,
    () =>
      wave(
        16,
        (index) => 2 * ((0.0137193 * index) % 1) - 1,
        (index) => 4 * normal(index),
      ),
  ],
  'bursts on silence': [
    0.009,
    () => signal(8, (index) => (uniform(index) < 0.006 ? Math.floor(256 * uniform(index, 1)) : 0)),
  ],
  'a counter above random bytes': [8, () => signal(16, (index) => 256 * index + Math.floor(256 * uniform(index)))],
  'a counter above 24 random bits': [24, () => signal(32, (index) => 2 ** 24 * (index + uniform(index)))],
};
