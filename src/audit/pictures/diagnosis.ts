// Names the physical faults in a failed source. A check says only what is odd: one bell-shaped histogram fails a dozen.

import { normalCdf } from '../../math/statistics.ts';
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import { counted, figure, percent, rounded } from '../wording.ts';
import { describeCorrelations } from './autocorrelation.ts';
import { standardized } from './standardized.ts';
import { separateTones, type Tone } from './tones.ts';

const LEAST_SAMPLES = 4096;
/** Fewer values than this have no shape to speak of. */
const LEAST_LEVELS = 12;
/** Between cumulative distributions. A uniform source is 0.057 from its nearest bell. */
const BELL_DISTANCE = 0.035;
const CLIPPED_OVER_NEIGHBOURS = 4;
/** A count below this proves nothing, by its size or by its absence. */
const LEAST_COUNT = 30;
const NAMED_TONES = 3;
/** What tones leave of the power must be at least this, or it is only their rounding. */
const LEAST_REMAINDER = 0.02;
const FAINT_CORRELATION = 0.05;
/** A source that remembers for longer is drifting. */
const LONGEST_MEMORY = 500;

export interface Fault {
  name: 'Bell shape' | 'Clipping' | 'Missing codes' | 'Tones' | 'Limited bandwidth' | 'Drift' | 'Echo';
  /** What was seen. */
  evidence: string;
  /** What to do about it. */
  remedy: string;
}

/** A value that came, and how often. */
interface Level {
  value: number;
  count: number;
  /** Of the samples, at this value or below. */
  shareUpTo: number;
}

function levelsOf(symbols: Symbols, lowestValue: number): Level[] {
  const sorted = symbols.toSorted();
  const levels: Level[] = [];
  for (let start = 0, end = 1; end <= sorted.length; end++) {
    if (sorted[end] === sorted[start]) continue;
    levels.push({ value: lowestValue + sorted[start], count: end - start, shareUpTo: end / sorted.length });
    start = end;
  }
  return levels;
}

function bellShape(levels: Level[], mean: number, deviation: number): Fault | undefined {
  const isBell = levels.slice(1).every(({ value }, below) => {
    const boundary = (value + levels[below].value) / 2;
    return Math.abs(levels[below].shareUpTo - normalCdf((boundary - mean) / deviation)) < BELL_DISTANCE;
  });
  if (!isBell) return undefined;
  return {
    name: 'Bell shape',
    evidence: `The values gather around ${figure(Math.round(mean))} with a deviation of ${rounded(deviation)}, as raw analogue noise does.`,
    remedy: 'That alone fails most checks, so pass the samples through a conditioner before use.',
  };
}

function clipping(levels: Level[], samples: number): Fault | undefined {
  const clipped = [levels.slice(0, 4), levels.slice(-4).reverse()]
    .filter(([end, ...inner]) => inner.every(({ count }) => end.count > CLIPPED_OVER_NEIGHBOURS * count + LEAST_COUNT))
    .map(([end]) => `${percent(end.count / samples)} at ${figure(end.value)}`);
  if (clipped.length === 0) return undefined;
  return {
    name: 'Clipping',
    evidence: `Samples pile up at the end of their range: ${clipped.join(' and ')}.`,
    remedy: 'If they come from a converter, lower its gain or centre the signal.',
  };
}

function missingCodes(levels: Level[]): Fault | undefined {
  const common = levels.filter(({ count }) => count >= LEAST_COUNT);
  if (common.length < LEAST_LEVELS) return undefined;
  const [first, last] = [common[0], common[common.length - 1]];
  const between = levels.slice(levels.indexOf(first), levels.indexOf(last) + 1);
  // Only a gap between two common values counts, since a thin tail has gaps by chance.
  const missing = between.slice(1).reduce((sum, { value, count }, below) => {
    return Math.min(count, between[below].count) < LEAST_COUNT ? sum : sum + value - between[below].value - 1;
  }, 0);
  if (missing === 0) return undefined;
  return {
    name: 'Missing codes',
    evidence: `Between ${figure(first.value)} and ${figure(last.value)}, the samples skip ${counted(missing, 'value')}.`,
    remedy: "Look for a stuck bit, or for scaling, rounding or a --quantize that does not match the converter's steps.",
  };
}

function tonesFault([strongest, ...others]: Tone[]): Fault | undefined {
  if (!strongest) return undefined;
  const { frequency, share } = strongest;
  const named = others.slice(0, NAMED_TONES).map((tone) => `${rounded(tone.frequency)} (${percent(tone.share)})`);
  const rest = others.length === 0 ? '' : ` Next come ${named.join(', ')}, of ${counted(others.length + 1, 'tone')}.`;
  return {
    name: 'Tones',
    evidence:
      `A wave repeats every ${rounded(1 / frequency)} samples, at ${rounded(frequency)} of the sampling rate, ` +
      `and holds ${percent(share)} of the power.${rest}`,
    remedy:
      'A tone has no entropy. Look for mains hum, or pickup from a clock or a radio, and shield or filter it out.',
  };
}

function memoryFault(correlations: Float64Array, faint: number): Fault | undefined {
  // A ringing source's correlation crosses zero long before it dies, so it must stay faint for as long again.
  const memory = correlations
    .subarray(0, LONGEST_MEMORY)
    .findIndex((_, lag) => correlations.subarray(lag, 2 * lag + 2).every((value) => Math.abs(value) < faint));
  if (memory === 1) return undefined;
  if (memory > 1) {
    return {
      name: 'Limited bandwidth',
      evidence: `Neighbouring samples have a correlation of ${rounded(correlations[1], 2)}, which fades by lag ${memory}.`,
      remedy: `Keep one sample in ${memory}, or sample that much more slowly.`,
    };
  }
  if (correlations.subarray(LONGEST_MEMORY / 2, LONGEST_MEMORY).some((value) => value < 0)) return undefined;
  return {
    name: 'Drift',
    evidence: `Samples ${LONGEST_MEMORY} apart still have a correlation of ${rounded(correlations[LONGEST_MEMORY], 2)}.`,
    remedy: 'Look for warming up, a stall, or hum too slow for this capture, and filter it out.',
  };
}

function faultsInTime(signal: Float64Array): (Fault | undefined)[] {
  const separation = separateTones(signal);
  if (!separation) return [];
  const { tones, correlations } = separation;
  if (tones.reduce((left, { share }) => left - share, 1) < LEAST_REMAINDER) return [tonesFault(tones)];
  const { echo, band } = describeCorrelations(correlations, signal.length);
  const echoFault: Fault | undefined = echo
    ? {
        name: 'Echo',
        evidence: `Each sample resembles the one ${figure(echo.lag)} before it.`,
        remedy: 'Look for a feedback delay, a reflection, a replayed buffer or a period of that length.',
      }
    : undefined;
  // The window leaves half as many samples in effect, which widens the band.
  return [tonesFault(tones), memoryFault(correlations, Math.max(FAINT_CORRELATION, 1.5 * band.high)), echoFault];
}

/** It explains a verdict and is no part of it. Empty when the flaw is not of these kinds, as for most software. */
export function diagnose(symbols: Symbols, { lowestValue }: Pick<SourceDescription, 'lowestValue'>): Fault[] {
  const standard = symbols.length < LEAST_SAMPLES ? undefined : standardized(symbols);
  if (!standard) return [];
  const levels = levelsOf(symbols, lowestValue);
  const faultsInValues =
    levels.length < LEAST_LEVELS
      ? []
      : [
          bellShape(levels, lowestValue + standard.mean, standard.deviation),
          clipping(levels, symbols.length),
          missingCodes(levels),
        ];
  return [...faultsInValues, ...faultsInTime(standard.signal)].filter((fault) => fault !== undefined);
}
