// Bulk draws beside NumPy, d3-random and @stdlib, by CPU time: `npm run bench -- bulk [MODEL]`. It needs a `python3` with NumPy.
import { spawn } from 'node:child_process';
import { createRequire } from 'node:module';
import { createInterface } from 'node:readline';
import { shuffler } from 'd3-array';
import * as d3 from 'd3-random';
import { packagePath } from '../../src/files/package-path.ts';
import { UNSEEDED_MODEL } from '../../src/generator/embedded-models.ts';
import { createGenerator, type SeededGenerator } from '../../src/index.ts';
import { cpuClock } from '../support/cpu-clock.ts';
import { ownLoop } from '../support/own-loop.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';

const OUR_VALUES = 2e6;
/** The peers in JavaScript are slower, so they get fewer in a round. Only a shuffle's speed depends on the size. */
const PEER_VALUES = 1e5;

interface Contest {
  name: keyof SeededGenerator['bulk'];
  parameters: number[];
  isInteger?: boolean;
  /** SIZE stands for the number of values. */
  numpy: string;
  numpyTarget: number;
  d3?: () => number;
  /** The name of a package, and its parameters if they differ from ours. */
  stdlib?: [string, number[]?];
}

const lcg: () => number = d3.randomLcg(1);

// biome-ignore format: a line for each
const CONTESTS: Contest[] = [
  { name: 'random', parameters: [], numpy: 'random(out=out[SIZE])', numpyTarget: 1.2, d3: lcg, stdlib: ['uniform', [0, 1]] },
  { name: 'int', parameters: [1000], isInteger: true, numpy: 'integers(0, 1000, SIZE)', numpyTarget: 1.2, d3: d3.randomInt.source(lcg)(1000), stdlib: ['discrete-uniform', [0, 999]] },
  { name: 'exponential', parameters: [1], numpy: 'standard_exponential(out=out[SIZE])', numpyTarget: 1.2, d3: d3.randomExponential.source(lcg)(1), stdlib: ['exponential'] },
  { name: 'normal', parameters: [0, 1], numpy: 'standard_normal(out=out[SIZE])', numpyTarget: 2, d3: d3.randomNormal.source(lcg)(), stdlib: ['normal'] },
  ...[2.5, 0.5].map((shape): Contest => (
    { name: 'gamma', parameters: [shape, 1], numpy: `standard_gamma(${shape}, out=out[SIZE])`, numpyTarget: 2, d3: d3.randomGamma.source(lcg)(shape), stdlib: ['gamma'] })),
  ...[4, 100, 1e5].map((mean): Contest => (
    { name: 'poisson', parameters: [mean], isInteger: true, numpy: `poisson(${mean}, SIZE)`, numpyTarget: 2, d3: d3.randomPoisson.source(lcg)(mean), stdlib: ['poisson'] })),
  ...[100, 1e6].map((trials): Contest => (
    { name: 'binomial', parameters: [trials, 0.3], isInteger: true, numpy: `binomial(${trials}, 0.3, SIZE)`, numpyTarget: 2, d3: d3.randomBinomial.source(lcg)(trials, 0.3), stdlib: ['binomial'] })),
  { name: 'permutation', parameters: [], isInteger: true, numpy: 'permutation(SIZE)', numpyTarget: 2 },
];

/** Nanoseconds a value. */
function timer(fill: () => unknown, size: number, values: number): () => number {
  const calls = Math.ceil(values / size);
  return () => {
    const seconds = cpuClock();
    for (let call = 0; call < calls; call++) fill();
    return (1e9 * seconds()) / (calls * size);
  };
}

function peersOf(
  { name, parameters, d3: draw, stdlib }: Contest,
  target: Float64Array | Int32Array,
): Record<string, () => unknown> {
  if (!draw || !stdlib) return { 'd3-array': (): unknown => shuffler(lcg)(target as Int32Array) };
  const { assign } = createRequire(import.meta.url)(`@stdlib/random-array-${stdlib[0]}`);
  const loop = 'for (let index = 0; index < target.length; index++) target[index] = draw();';
  return {
    'd3-random': ownLoop(`${name}(${parameters})`, loop, { target, draw }),
    '@stdlib': (): unknown => assign(...(stdlib[1] ?? parameters), target),
  };
}

export async function run([model = UNSEEDED_MODEL]: string[]): Promise<void> {
  const python = spawn('python3', [packagePath('benchmarks/peers/numpy_draws.py')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const lines = createInterface({ input: python.stdout })[Symbol.asyncIterator]();
  const version = (await lines.next()).value;
  if (version === undefined) throw new Error('the python3 on PATH has no NumPy');
  const rng = await createGenerator({ seed: 'benchmark', model });

  for (const contest of CONTESTS) {
    for (const size of [1e3, 1e6]) {
      const { name, parameters, isInteger, numpy, numpyTarget } = contest;
      const target = isInteger ? new Int32Array(size) : new Float64Array(size);
      const bulkDraw = rng.bulk[name] as (array: typeof target, ...rest: number[]) => unknown;
      const peerTarget = name === 'permutation' ? target : target.subarray(0, PEER_VALUES);
      const peers = peersOf(contest, peerTarget);
      const [ours, ...others] = await race([
        timer(() => bulkDraw(target, ...parameters), size, OUR_VALUES),
        async (): Promise<number> => {
          python.stdin.write(`${1e6 / size} rng.${numpy.replace('SIZE', String(size))}\n`);
          return 1e3 * Number((await lines.next()).value);
        },
        ...Object.values(peers).map((fill) => timer(fill, peerTarget.length, PEER_VALUES)),
      ]);
      for (const [index, peerName] of [`NumPy ${version}`, ...Object.keys(peers)].entries()) {
        const work = `${model} ${name}(${parameters.join(', ')}), ${size} values`;
        report({
          work,
          unit: 'ns',
          ours,
          peerName,
          peer: others[index],
          lowerIsBetter: true,
          target: index === 0 ? numpyTarget : 2,
        });
      }
    }
  }
  python.stdin.end();
}
