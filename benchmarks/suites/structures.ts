// Strength for each nanosecond: `npm run bench -- structures [NAME...]`. Each candidate replaces the layer in the ring
// kernel's source, and is timed and then attacked at each depth under random weights. It needs a checkout's dev packages.
import { readFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';
import { byPower, Candidate, SURE_POWER } from '../../src/distinguisher/candidate.ts';
import { ringTarget } from '../../src/distinguisher/targets.ts';
import { packagePath } from '../../src/files/package-path.ts';
import { type RingExports, ringNetworksOn } from '../../src/generator/architectures/ring.ts';
import { KEY_BYTES } from '../../src/generator/keys.ts';
import type { Network } from '../../src/generator/network.ts';
import { median, range } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { randomWeights } from '../../src/training/contest/contest.ts';
import { BLOCK_BYTES } from '../support/block-streams.ts';
import { cpuClock } from '../support/cpu-clock.ts';

type NetworkOf = (weights: Int32Array) => Network;

const moved = (vector: string, from: (byte: number) => number): string =>
  `i8x16.swizzle(${vector}, i8x16(${range(16).map((byte) => from(byte) % 16)}))`;
const turned = (vector: string, bytes: number): string => moved(vector, (byte) => byte + bytes);
const dealt = (vector: string): string => moved(vector, (byte) => 4 * ((byte >> 2) + (byte & 3)) + 3 - (byte & 3));

/** What a layer makes of `x`, or of its product `u` with the weights, before the bias. All but the last can be undone. */
const STRUCTURES: Record<string, string> = {
  deal: dealt('u'),
  'turn-6': turned('u', 6),
  'turn-7': turned('u', 7),
  'narrow-product': dealt('i16x8.mul(x, v128.or(weights, i16x8.splat(1)))'),
  'xorshift-gate': turned('v128.xor(u, i64x2.shr_u(u, 23))', 6),
  'square-gate': turned('i32x4.mul(x, i32x4.add(i32x4.add(x, x), weights))', 6),
  'dot-gate': turned('i32x4.add(u, i64x2.shr_u(i32x4.dot_i16x8_s(u, u), 32))', 6),
  'wide-product': dealt('v128.xor(i32x4.extmul_low_i16x8_u(x, weights), i32x4.extmul_high_i16x8_u(x, weights))'),
};

async function compile(structure: string): Promise<NetworkOf> {
  const body = `const u = i32x4.mul(x, weights); return v128.xor(${structure}, bias);`;
  const source = readFileSync(packagePath('src/kernels/assembly/ring.ts'), 'utf8');
  const options = { optimizeLevel: 3, noAssert: true, runtime: 'stub', enable: ['simd'], use: ['abort='] };
  const { binary, error } = await asc.compileString(source.replace(/(?<=function layer.*\n)[^}]*/, body), options);
  if (!binary) throw error;
  const { exports } = new WebAssembly.Instance(new WebAssembly.Module(binary as Uint8Array<ArrayBuffer>));
  return ringNetworksOn(exports as unknown as RingExports);
}

/** The least of several tries, which leaves out the compiler's warm-up and other programs' noise. */
function nanosecondsABlock(network: Network): number {
  const [keystream, target, reads] = [network(new Uint8Array(KEY_BYTES)), new Uint8Array(2 ** 16), 300];
  const seconds = range(12).map(() => {
    const clock = cpuClock();
    for (let read = 0; read < reads; read++) keystream(0n, target);
    return clock();
  });
  return (1e9 * Math.min(...seconds) * BLOCK_BYTES) / (reads * target.length);
}

/** Pairs for each nat of evidence at the best counter difference found, or Infinity if none was. */
function pairsANat(networkOf: NetworkOf, layers: number, seed: number): number {
  const random = csprng(`structure ${seed}`);
  const weights = randomWeights(layers, random);
  const target = { ...ringTarget(weights, layers), network: networkOf(weights) };
  let field = target.differences.map((difference) => new Candidate(target, difference));
  for (const batches of [2, 16, 128]) {
    for (const candidate of field) candidate.read(batches, random);
    field = field.sort(byPower).slice(0, Math.ceil(field.length / 16));
  }
  return field[0].power >= SURE_POWER ? field[0].pairs / field[0].power : Number.POSITIVE_INFINITY;
}

export async function run(names: string[]): Promise<void> {
  for (const name of names.length > 0 ? names : Object.keys(STRUCTURES)) {
    const networkOf = await compile(STRUCTURES[name]);
    for (let layers = 2, pairs = 0; Number.isFinite(pairs) && layers <= 8; layers++) {
      pairs = median(range(3).map((seed) => pairsANat(networkOf, layers, seed)));
      const timeOf = (depth: number): string =>
        nanosecondsABlock(networkOf(randomWeights(depth, csprng(0)))).toFixed(2);
      const outcome = Number.isFinite(pairs)
        ? `${pairs.toPrecision(2)} pairs a nat`
        : `unbroken; ${timeOf(layers)} ns a block, and ${timeOf(layers + 2)} with two more`;
      console.log(`${name}, ${layers} layers: ${outcome}`);
    }
  }
}
