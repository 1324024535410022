// The adversaries of the contest. An edge is the evidence, in nats, that an attack gains from each byte that it reads.
import { StreamingBattery } from '../../battery/streaming/index.ts';
import { byPower, Candidate, SURE_POWER, sureOnes } from '../../distinguisher/candidate.ts';
import { BATCH_BYTES, PAIR_BYTES, type RandomBytes } from '../../distinguisher/pairs.ts';
import { ringTarget } from '../../distinguisher/targets.ts';
import { RING_UNITS, ringNetwork } from '../../generator/architectures/ring.ts';
import { KEY_BYTES } from '../../generator/keys.ts';
import { range } from '../../math/numbers.ts';
import { PROBES, type Probe, probesAt, WAVES } from '../../predictors/differences/probes.ts';
import { DifferenceSearch, type Finding, LANES } from '../../predictors/differences/search.ts';

export interface Search {
  /** Of its best attack. Where it found none, the least that it could have found. */
  edge: number;
  /** The attacks that worked, the best first, as numbers that only this adversary understands. */
  attacks: number[];
}

export interface Adversary {
  name: string;
  /** Learns the weights from nothing, with as much data as that takes. It may stop once its edge is above `enough`. */
  search(weights: Int32Array, random: RandomBytes, enough?: number): Search;
  /** One attack on `bytes` fresh bytes of any weights. It gives its power against each unit of the last layer. */
  replay(attack: number, weights: Int32Array, bytes: number, random: RandomBytes): number[];
}

const MEBIBYTE: number = 2 ** 20;

function freshBytes(weights: Int32Array, count: number, random: RandomBytes): Uint8Array {
  const bytes = new Uint8Array(count);
  ringNetwork(weights)(random(KEY_BYTES))(0n, bytes);
  return bytes;
}

/** `findings` are the strongest first. A block's byte j of unit i was dealt from unit i + j. */
function powerByUnit(findings: Finding[]): number[] {
  const unitOf = (byte: number): number => ((byte >> 2) + byte) % RING_UNITS;
  return range(RING_UNITS).map((unit) => findings.find(({ byte }) => unitOf(byte) === unit)?.power ?? 0);
}

const MOST_BATCHES_EACH = 32;

/** The distinguisher's search. An attack is a counter difference. */
const chosenCounters: Adversary = {
  name: 'chosen counters',
  search(weights: Int32Array, random: RandomBytes, enough: number = Number.POSITIVE_INFINITY): Search {
    const target = ringTarget(weights, weights.length / RING_UNITS);
    const candidates = target.differences.map((difference) => new Candidate(target, difference));
    for (let batches = 2; ; batches *= 2) {
      // All read `batches`, the best sixteenth 8 times that, and the best sixteenth of those 64 times.
      for (let field = candidates, due = batches; due <= 64 * batches; due *= 8) {
        for (const candidate of field) candidate.read(Math.max(0, due - candidate.batches), random);
        field = field.toSorted(byPower).slice(0, Math.ceil(field.length / 16));
      }
      const sure = sureOnes(candidates);
      // A stronger edge than this would have stood out when all were read.
      const leastSeen = SURE_POWER / 4 / (2 * batches * BATCH_BYTES);
      const edge = sure.length > 0 ? Math.max(...sure.map((one) => one.edge)) / PAIR_BYTES : leastSeen;
      const isSettled = sure.length > 0 && edge > Math.min(enough, 2 * leastSeen);
      if (isSettled || batches >= MOST_BATCHES_EACH)
        return { edge, attacks: sure.map((one) => candidates.indexOf(one)) };
    }
  },
  replay(attack: number, weights: Int32Array, bytes: number, random: RandomBytes): number[] {
    const target = ringTarget(weights, weights.length / RING_UNITS);
    const candidate = new Candidate(target, target.differences[attack]);
    candidate.read(Math.ceil(bytes / (2 * BATCH_BYTES)), random);
    return powerByUnit(candidate.findings);
  },
};

const isLowXor = ({ isXor, wave }: Probe): boolean => isXor && wave.shift === 0;
/** The predictor's own, and the low bits of the third difference at each longer stride that fits a tile. */
const STREAM_PROBES: Probe[] = [
  ...PROBES,
  ...probesAt(
    range(240).map((index) => LANES * (17 + index)),
    WAVES,
    [3],
  ).filter(isLowXor),
];
const PIECE_BYTES: number = MEBIBYTE / 4;
const MOST_STREAM_BYTES: number = 8 * MEBIBYTE;

export const attackAt = ({ lag, order }: Pick<Probe, 'lag' | 'order'>): number => 4 * lag + order;

/** The difference predictor's search. An attack is a lag and an order. */
export const differences: Adversary = {
  name: 'differences',
  search(weights: Int32Array, random: RandomBytes): Search {
    const search = new DifferenceSearch(STREAM_PROBES, PIECE_BYTES);
    let bytes = 0;
    for (; bytes < MOST_STREAM_BYTES && search.bestPower < 3 * SURE_POWER; bytes += PIECE_BYTES) {
      search.read(freshBytes(weights, PIECE_BYTES, random));
    }
    const attacks = search.findings(SURE_POWER).map(({ probe }) => attackAt(probe));
    return { edge: Math.max(SURE_POWER, search.bestPower) / bytes, attacks: [...new Set(attacks)] };
  },
  replay(attack: number, weights: Int32Array, bytes: number, random: RandomBytes): number[] {
    const probes = probesAt([attack >> 2], WAVES, [attack & 3]).filter(({ isXor }) => isXor);
    const search = new DifferenceSearch(probes, Number.POSITIVE_INFINITY, LANES);
    search.read(freshBytes(weights, bytes, random));
    return powerByUnit(search.findings(0));
  },
};

/** Those that are quick, and aimed at mixers of a counter. */
const TESTS: string[] = [
  'Neighbouring weights',
  'Block weights',
  'Weights of XORed blocks',
  'Weights after a signature',
  'Remainders mod 3',
];

function testEvidence(only: string[], bytes: Uint8Array): number[] {
  const battery = new StreamingBattery({ alphabetSize: 256, bitsPerSample: 8, only });
  battery.push(bytes);
  const looks = battery.looks();
  return only.map((test) => looks.find(({ name }) => name === test)?.evidence ?? 0);
}

/** An attack is a test. It cannot tell which unit is at fault, so it counts against all. */
const streamingTests: Adversary = {
  name: 'streaming tests',
  search(weights: Int32Array, random: RandomBytes): Search {
    const evidence = testEvidence(TESTS, freshBytes(weights, MOST_STREAM_BYTES, random));
    const attacks = range(TESTS.length).filter((test) => evidence[test] >= SURE_POWER);
    return { edge: Math.max(SURE_POWER, ...evidence) / MOST_STREAM_BYTES, attacks };
  },
  replay: (attack, weights, bytes, random) =>
    Array(RING_UNITS).fill(testEvidence([TESTS[attack]], freshBytes(weights, bytes, random))[0]),
};

export const ADVERSARIES: Adversary[] = [chosenCounters, differences, streamingTests];
