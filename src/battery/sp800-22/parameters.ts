import { checkInteger } from '../../core/arguments.ts';
import { invalidArgument } from '../../core/error.ts';

/** Block and pattern lengths in bits: each test's M or m in the standard. */
export interface Sp80022Parameters {
  blockFrequencyM: number;
  nonOverlappingM: number;
  overlappingM: number;
  approximateEntropyM: number;
  serialM: number;
  linearComplexityM: number;
}

/** 10 MiB. At a prime length near this, the Fourier transform fills WebAssembly's 4 GiB. */
export const MAX_SEQUENCE_BITS: number = 10 * 2 ** 23;

const DEFAULT_PARAMETERS: Readonly<Sp80022Parameters> = {
  blockFrequencyM: 128,
  nonOverlappingM: 9,
  overlappingM: 9,
  approximateEntropyM: 10,
  serialM: 16,
  linearComplexityM: 500,
};

/** Inclusive. Each holds every value that the standard allows at the longest sequence. */
export const PARAMETER_RANGES: Readonly<Record<keyof Sp80022Parameters, readonly [number, number]>> = {
  blockFrequencyM: [2, MAX_SEQUENCE_BITS],
  nonOverlappingM: [2, 21],
  overlappingM: [2, 21],
  approximateEntropyM: [1, 20],
  serialM: [2, 23],
  linearComplexityM: [8, 5000],
};

/** Fills in the defaults, and refuses unknown names and values out of range. */
export function resolveParameters(given: Partial<Sp80022Parameters> = {}): Sp80022Parameters {
  const parameters = { ...DEFAULT_PARAMETERS };
  for (const [name, value] of Object.entries(given) as [keyof Sp80022Parameters, number | undefined][]) {
    if (!Object.hasOwn(PARAMETER_RANGES, name)) {
      throw invalidArgument('An SP 800-22 parameter', `one of ${Object.keys(PARAMETER_RANGES).join(', ')}`, name);
    }
    if (value === undefined) continue;
    checkInteger(name, value, ...PARAMETER_RANGES[name]);
    parameters[name] = value;
  }
  return parameters;
}
