// The faults of a signal and of the converter that samples it.

import { normalCdf } from '../../math/statistics.ts';
import type { SourceDescription, Symbols } from '../../sources/samples.ts';
import { describeCorrelations } from '../pictures/autocorrelation.ts';
import { standardized } from '../pictures/standardized.ts';
import { separateTones, type Tone } from '../pictures/tones.ts';
import { counted, figure, percent, rounded } from '../wording.ts';
import type { Fault } from './fault.ts';
import { isFlat, type Level } from './levels.ts';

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
/** In widths of the middle half of the values. Bell-shaped noise goes further from its quartiles once in 10^11 samples. */
const OUTLIER_DISTANCE = 4.5;
/** Evenly spread samples can be a signal only if they are its bits, packed. */
const PACKED_BITS = 8;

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

/** Two wild samples would outweigh all others, and look like an echo at whatever distance they lie. */
function withoutOutliers(symbols: Symbols, levels: Level[], lowestValue: number): Symbols {
  const [lower, upper] = [0.25, 0.75].map(
    (share) => Number(levels.find(({ shareUpTo }) => shareUpTo >= share)?.value) - lowestValue,
  );
  const reach = Math.ceil(OUTLIER_DISTANCE * Math.max(upper - lower, 1));
  return symbols.map((symbol) => Math.max(lower - reach, Math.min(symbol, upper + reach)));
}

function faultsInTime(signal: Float64Array, isSpreadEvenly: boolean, mayBePacked: boolean): (Fault | undefined)[] {
  const separation = separateTones(signal);
  if (!separation) return [];
  const { tones, correlations } = separation;
  // A short period, or one in the low bits, shows as a whole comb of tones.
  const mayHum = !isSpreadEvenly || (mayBePacked && tones.length <= NAMED_TONES);
  const hum = mayHum ? tonesFault(tones) : undefined;
  if (tones.reduce((left, { share }) => left - share, 1) < LEAST_REMAINDER) return [hum];
  const { echo, band } = describeCorrelations(correlations, signal.length);
  const echoFault: Fault | undefined = echo
    ? {
        name: 'Echo',
        evidence: `Each sample resembles the one ${figure(echo.lag)} before it.`,
        remedy: 'Look for a feedback delay, a reflection, a replayed buffer or a period of that length.',
      }
    : undefined;
  // The window leaves half as many samples in effect, which widens the band.
  const memory = mayHum ? memoryFault(correlations, Math.max(FAINT_CORRELATION, 1.5 * band.high)) : undefined;
  return [hum, memory, echoFault];
}

export function physicalFaults(
  symbols: Symbols,
  levels: Level[],
  { lowestValue, bitsPerSample }: SourceDescription,
): Fault[] {
  const tamed = standardized(withoutOutliers(symbols, levels, lowestValue));
  if (!tamed) return [];
  const faultsInValues =
    levels.length < LEAST_LEVELS
      ? []
      : [
          bellShape(levels, lowestValue + tamed.mean, tamed.deviation),
          clipping(levels, symbols.length),
          missingCodes(levels),
        ];
  const inTime = faultsInTime(tamed.signal, isFlat(levels), bitsPerSample === PACKED_BITS);
  return [...faultsInValues, ...inTime].filter((fault) => fault !== undefined);
}
