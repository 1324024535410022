// Tries every known generator on a list, in every notation and with every method that could have made it.
import type { KnownGenerator } from '../sources/classic/family.ts';
import type { Language } from '../sources/classic/methods.ts';
import { KNOWN_GENERATORS } from '../sources/classic/registry.ts';
import type { Symbols } from '../sources/samples.ts';
import { hypothesesOf } from './hypothesis.ts';
import { notationsOf } from './notations/index.ts';
import { type AnyNotation, isIntegerNotation, type ValueList } from './notations/notation.ts';
import type { Range } from './notations/ranges.ts';
import { type SampleShape, sampleNotations, sampleValues } from './notations/samples.ts';
import { createSolver } from './solvers/index.ts';
import type { Solver } from './solvers/solver.ts';
import { type Match, tryHypothesis } from './trial.ts';

/** One way to see a capture: its values, and the notations that could have written them. */
export interface View {
  list: ValueList;
  notations: AnyNotation[];
  /** False for samples, which every audit has searched, and which therefore get only the likely hypotheses. */
  isWritten: boolean;
}

export interface Finding extends Match {
  generator: string;
  method: string;
  languages: Language[];
  /** How many values the view holds. */
  values: number;
}

/** How far one method of one generator was tested, in the likeliest notation that suits the generator. */
export interface Coverage {
  generator: string;
  method: string;
  /** Zero if it was ruled out, and infinite if no list of such values would do. */
  valuesNeeded: number;
}

export interface SearchResult {
  /** Its evidence allows for every hypothesis that could have been tried. */
  finding?: Finding;
  coverage: Coverage[];
}

export interface Capture {
  /** The values as the capture writes them, unless it is packed bytes. */
  written?: string[];
  samples: Symbols;
  shape: SampleShape;
  /** The range of the whole numbers, if the user gave it. */
  range?: Range;
}

export function writtenView(values: string[], range?: Range): View {
  return { list: values, notations: notationsOf(values, range), isWritten: true };
}

/** Beside the written values, samples matter where they may be parts of words, or where a few long lines hold them all. */
export function viewsOf({ written, samples, shape, range }: Capture): View[] {
  const ofSamples = {
    list: sampleValues(samples, shape),
    notations: sampleNotations(samples, shape),
    isWritten: false,
  };
  if (!written) return [ofSamples];
  const isPacked =
    samples.length > written.length && (shape.alphabetSize === 256 || samples.length > 40 * written.length);
  const parts = {
    ...ofSamples,
    notations: ofSamples.notations.filter(({ drawsPerValue }) => isPacked || drawsPerValue < 1),
  };
  return [writtenView(written, range), parts];
}

interface Pass {
  /** The list holds one draw in this many. */
  spacing: number;
  /** Its share of the chance of a false alarm. */
  share: number;
  generators: KnownGenerator[];
  includes(notation: AnyNotation, rank: number, view: View): boolean;
}

const isLongShot = (notation: AnyNotation): boolean => isIntegerNotation(notation) && notation.isLongShot === true;

const MAIN_PASS: Pass = {
  spacing: 1,
  share: 0.78,
  generators: KNOWN_GENERATORS,
  includes: (notation) => !isLongShot(notation),
};

/** The likely hypotheses first. The others multiply the work, so they are tried on few generators and notations. */
const PASSES: Pass[] = [
  // The Mersenne Twister is otherwise tried last, but its whole words are quick to test.
  {
    spacing: 1,
    share: 0.02,
    generators: KNOWN_GENERATORS.filter(({ structure }) => structure.kind === 'twister'),
    includes: (notation, rank, view) =>
      rank === 0 && view.isWritten && isIntegerNotation(notation) && notation.range === 2n ** 32n,
  },
  MAIN_PASS,
  {
    spacing: 1,
    share: 0.05,
    generators: KNOWN_GENERATORS.filter(({ structure }) => ['congruential', 'additive'].includes(structure.kind)),
    includes: isLongShot,
  },
  ...[2, 3, 4].map(
    (spacing): Pass => ({
      spacing,
      share: 0.05,
      generators: KNOWN_GENERATORS.slice(0, 2),
      includes: (notation, rank, view) => rank < 4 && view.isWritten && notation.drawsPerValue === 1,
    }),
  ),
];

/** The shares 1/2, 1/6, 1/12, ... sum to 1 however long a list is, and charge its first entries least. */
function rankBits(rank: number): number {
  return Math.log2((rank + 1) * (rank + 2));
}

const solvers: Map<KnownGenerator, Solver> = new Map();

function solverFor(generator: KnownGenerator): Solver {
  const solver = solvers.get(generator) ?? createSolver(generator.structure);
  solvers.set(generator, solver);
  return solver;
}

/** Finds only what a perfect source would show with a chance of at most `falseAlarmChance`. */
export function search(views: View[], falseAlarmChance: number): SearchResult {
  const wantedBits = -Math.log2(falseAlarmChance);
  const notations = views.flatMap((view) => view.notations.map((notation) => ({ view, notation })));
  const coverage: Coverage[] = [];

  function* findings(generator: KnownGenerator, pass: Pass, priorBits: number): Iterable<Finding> {
    for (const [rank, { view, notation }] of notations.entries()) {
      if (!pass.includes(notation, rank, view)) continue;
      const hypotheses = hypothesesOf(generator, notation, pass.spacing);
      const isReported =
        pass === MAIN_PASS && view === views[0] && !coverage.some((entry) => entry.generator === generator.name);
      const choiceBits = priorBits + rankBits(rank) + Math.log2(hypotheses.length);
      for (const hypothesis of hypotheses) {
        const { list } = view;
        const { valuesNeeded, matches } = tryHypothesis(
          list,
          hypothesis,
          solverFor(generator),
          wantedBits + choiceBits,
        );
        const names = { generator: generator.name, method: hypothesis.method.label };
        if (isReported) coverage.push({ ...names, valuesNeeded: valuesNeeded > list.length ? valuesNeeded : 0 });
        for (const match of matches) {
          const evidenceBits = match.evidenceBits - choiceBits;
          if (evidenceBits >= wantedBits)
            yield { ...match, ...names, languages: hypothesis.languages, values: list.length, evidenceBits };
        }
      }
    }
  }

  for (const pass of PASSES) {
    for (const [rank, generator] of pass.generators.entries()) {
      let best: Finding | undefined;
      // A near miss, such as the wrong number of bits in a fraction, can follow the list for a while.
      for (const finding of findings(generator, pass, rankBits(rank) - Math.log2(pass.share))) {
        if (finding.next) return { finding, coverage: [] };
        if (!best || finding.evidenceBits > best.evidenceBits + 8) best = finding;
      }
      if (best) return { finding: best, coverage: [] };
    }
  }
  return { coverage };
}
