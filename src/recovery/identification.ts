// What is said of a generator that was found, both by `predict` and by the audit. It quotes none of the values.
import { counted, figure } from '../sources/figures.ts';
import { remedyFor } from './remedies.ts';
import type { Finding } from './search.ts';

export interface Identification {
  generator: string;
  /** A sentence on how the values were made. */
  madeBy: string;
  /** A sentence on how that was checked. */
  confirmation: string;
  /** A perfect source matches any known generator this well with a chance of at most 2^-evidenceBits. */
  evidenceBits: number;
  remedy: string;
}

function confirmationOf({ first, solvedEnd, end, values, isPartial }: Finding): string {
  const stretch = `values ${figure(first + 1)} to ${figure(solvedEnd)}`;
  if (isPartial) return `The generator's rule holds for ${stretch}, which do not fix its whole state.`;
  const solved = `The state was recovered from ${stretch}`;
  const confirmed = end > solvedEnd ? `, and gave the following ${counted(end - solvedEnd, 'value')} exactly` : '';
  return `${solved}${confirmed}.${end < values ? ` Value ${figure(end + 1)} departs from it.` : ''}`;
}

export function identify(finding: Finding): Identification {
  const { generator, constants, method, notation, evidenceBits, languages } = finding;
  return {
    generator,
    madeBy: `The values are ${notation}. Each draw is ${method}${constants ? `, with ${constants}` : ''}.`,
    confirmation: confirmationOf(finding),
    evidenceBits: Math.floor(evidenceBits),
    remedy: remedyFor(languages),
  };
}
