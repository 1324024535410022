// Single draws, and the cost of starting a stream, each beside its peers by CPU time: `npm run bench -- draws [SECONDS_A_ROUND]`.
import * as crypto from 'node:crypto';
import { shuffler } from 'd3-array';
import {
  randomBeta,
  randomBinomial,
  randomExponential,
  randomGamma,
  randomInt,
  randomLcg,
  randomLogNormal,
  randomNormal,
  randomPoisson,
} from 'd3-random';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { UNSEEDED_MODEL } from '../../src/generator/embedded-models.ts';
import * as neurand from '../../src/index.ts';
import { cpuClock } from '../support/cpu-clock.ts';
import { ownLoop } from '../support/own-loop.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';

type Draw = () => number;

interface Contest {
  work: string;
  calls: number;
  ours: Draw;
  peers: Record<string, Draw>;
  target?: number;
}

function loopOf(name: string, draw: Draw, calls: number): () => number {
  return ownLoop(name, `let sum = 0; for (let call = 0; call < ${calls}; call++) sum += draw(); return sum;`, { draw });
}

/** Reading a character makes V8 join a string's pieces, as any use of it would. */
const lastCode = (text: string): number => text.charCodeAt(text.length - 1);

function shuffleBy(choose: (count: number) => number, items: number[]): number[] {
  for (let last = items.length - 1; last > 0; last--) {
    const chosen = choose(last + 1);
    const item = items[chosen];
    items[chosen] = items[last];
    items[last] = item;
  }
  return items;
}

async function contests(): Promise<Contest[]> {
  const rng = await neurand.createGenerator({ seed: 'benchmark', model: UNSEEDED_MODEL });
  const xoroshiro = xoroshiro128plus(1);
  const lcg = randomLcg(1);
  const d3Shuffle = shuffler(lcg);
  const single = { calls: 20_000, target: 1 };
  const ints = [6, 1e9, 2 ** 32, 1e14].flatMap((max): Contest[] => [
    {
      ...single,
      work: `Seeded int(${max})`,
      ours: () => rng.int(max),
      peers: {
        'pure-rand': () => uniformInt(xoroshiro, 0, max - 1),
        // Its 32 bits cannot reach most of a wider range.
        ...(max <= 2 ** 32 && { 'd3-random, LCG': randomInt.source(lcg)(max) }),
        'd3-random, Math.random': randomInt(max),
      },
    },
    {
      ...single,
      work: `Safe int(${max})`,
      ours: () => neurand.int(max),
      peers: { 'crypto.randomInt': () => crypto.randomInt(max) },
    },
  ]);
  const shuffles = [52, 100_000].flatMap((length): Contest[] => {
    const items = Array.from({ length }, (_, index) => index);
    const size = { calls: Math.ceil(20_000 / length), target: 1 };
    return [
      {
        ...size,
        work: `Seeded shuffle of ${length}`,
        ours: () => rng.shuffle(items)[0],
        peers: {
          'pure-rand': () => shuffleBy((count) => uniformInt(xoroshiro, 0, count - 1), items)[0],
          'd3-array, LCG': () => d3Shuffle(items)[0],
        },
      },
      {
        ...size,
        work: `Safe shuffle of ${length}`,
        ours: () => neurand.shuffle(items)[0],
        peers: { 'crypto.randomInt': () => shuffleBy(crypto.randomInt, items)[0] },
      },
    ];
  });
  const distributions: [string, Draw, Draw][] = [
    ['exponential(2)', (): number => rng.exponential(2), randomExponential.source(lcg)(2)],
    ['gamma(2.5)', (): number => rng.gamma(2.5), randomGamma.source(lcg)(2.5)],
    ['beta(2, 3)', (): number => rng.beta(2, 3), randomBeta.source(lcg)(2, 3)],
    ['logNormal()', (): number => rng.logNormal(), randomLogNormal.source(lcg)()],
    ['poisson(4)', (): number => rng.poisson(4), randomPoisson.source(lcg)(4)],
    ['binomial(100, 0.3)', (): number => rng.binomial(100, 0.3), randomBinomial.source(lcg)(100, 0.3)],
  ];
  const uuidPeers = { 'crypto.randomUUID': (): number => lastCode(crypto.randomUUID()) };
  let count = 0;
  return [
    {
      ...single,
      work: 'Seeded random()',
      ours: () => rng.random(),
      peers: { 'pure-rand': () => uniformFloat64(xoroshiro), 'd3-random, LCG': lcg, 'Math.random': Math.random },
    },
    {
      ...single,
      work: 'Safe random()',
      ours: () => neurand.random(),
      peers: { 'crypto.randomInt, 47 bits': () => crypto.randomInt(2 ** 47) / 2 ** 47 },
    },
    ...ints,
    {
      ...single,
      work: 'Seeded normal()',
      ours: () => rng.normal(),
      peers: { 'd3-random, LCG': randomNormal.source(lcg)(), 'd3-random, Math.random': randomNormal() },
    },
    {
      ...single,
      work: 'Safe normal()',
      ours: () => neurand.normal(),
      peers: { 'd3-random, crypto.randomInt': randomNormal.source(() => crypto.randomInt(2 ** 47) / 2 ** 47)() },
    },
    ...distributions.map(([call, ours, peer]) => ({
      ...single,
      work: `Seeded ${call}`,
      ours,
      peers: { 'd3-random, LCG': peer },
    })),
    { ...single, work: 'Seeded uuid()', ours: () => lastCode(rng.uuid()), peers: uuidPeers },
    { ...single, work: 'Safe uuid()', ours: () => lastCode(neurand.uuid()), peers: uuidPeers },
    ...shuffles,
    {
      work: 'spawn, and one draw',
      calls: 200,
      ours: () => rng.spawn(count++).random(),
      peers: {
        'pure-rand jump': (): number => {
          xoroshiro.jump();
          return uniformFloat64(xoroshiro.clone());
        },
        'SHA-256 and AES-256-CTR': () => firstAesByte(count++),
      },
    },
    {
      work: 'seek, and one draw',
      calls: 200,
      ours: (): number => {
        rng.seek(1_000_003 * count++);
        return rng.random();
      },
      peers: { 'A new AES-256-CTR cipher': () => firstCipherByte(BLOCK_KEY) },
    },
  ];
}

const BLOCK_KEY: Buffer = crypto.randomBytes(32);
const ZERO_BLOCK: Buffer = Buffer.alloc(16);

function firstCipherByte(key: Buffer): number {
  return crypto.createCipheriv('aes-256-ctr', key, ZERO_BLOCK).update(ZERO_BLOCK)[0];
}

function firstAesByte(seed: number): number {
  return firstCipherByte(crypto.createHash('sha256').update(String(seed)).digest());
}

export async function run([roundSeconds = '0.05']: string[]): Promise<void> {
  async function nanoseconds(calls: number, batch: () => unknown): Promise<number> {
    const seconds = cpuClock();
    let batches = 0;
    for (; seconds() < Number(roundSeconds); batches++) await batch();
    return (1e9 * seconds()) / (batches * calls);
  }
  for (const { work, calls, ours, peers, target } of await contests()) {
    const loops = Object.entries({ ours, ...peers }).map(([name, draw]) => loopOf(`${work} ${name}`, draw, calls));
    const [ourTime, ...peerTimes] = await race(loops.map((loop) => (): Promise<number> => nanoseconds(calls, loop)));
    for (const [index, peerName] of Object.keys(peers).entries()) {
      report({ work, unit: 'ns', ours: ourTime, peerName, peer: peerTimes[index], lowerIsBetter: true, target });
    }
  }
  let seed = 0;
  const [ours, peer] = await race([
    (): Promise<number> =>
      nanoseconds(100, async () => {
        for (let call = 0; call < 100; call++) (await neurand.createGenerator({ seed: seed++ })).random();
      }),
    (): Promise<number> =>
      nanoseconds(
        100,
        loopOf('a new cipher', () => firstAesByte(seed++), 100),
      ),
  ]);
  const peerName = 'SHA-256 and AES-256-CTR';
  report({ work: 'createGenerator, and one draw', unit: 'ns', ours, peerName, peer, lowerIsBetter: true });
}
