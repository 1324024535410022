// SP 800-90B's estimates run low even for a perfect source, and lower on fewer samples. So each is shown beside the
// same estimate for a CSPRNG, at the same size and alphabet.
import type { Dataset, EntropyAssessment } from '../../../battery/sp800-90b/index.ts';
import commonControls from './common-controls.json' with { type: 'json' };

export type Control = Pick<EntropyAssessment, 'assessed' | 'literal' | 'bitstring'>;

export interface ControlShape extends Pick<Dataset, 'bitsPerSample' | 'alphabetSize'> {
  length: number;
}

/** Estimates of two perfect sources differ by less than this ratio. */
const CLEARLY_BELOW_CONTROL: number = 0.85;

export function isClearlyLow(bits: number, { assessed }: Pick<Control, 'assessed'>): boolean {
  return bits < CLEARLY_BELOW_CONTROL * (assessed ?? 0);
}

export async function controlDataset({ length, bitsPerSample, alphabetSize }: ControlShape): Promise<Dataset> {
  const { csprng } = await import('../../../sources/classic/csprng.ts');
  const words = new DataView(csprng('for entropy estimates')(4 * length).buffer);
  const samples = new Uint8Array(length);
  for (let index = 0; index < length; index++) samples[index] = words.getUint32(4 * index) % alphabetSize;
  return { samples, bitsPerSample, alphabetSize, notes: [] };
}

export function controlKey({ length, alphabetSize }: ControlShape): string {
  return `${length} samples of ${alphabetSize} values`;
}

export function toControl({ assessed, literal, bitstring }: EntropyAssessment): Control {
  return { assessed, literal, bitstring };
}

/**
 * A control depends on its shape alone, and costs as much as the assessment itself, so those of full-size inputs are
 * stored. `test/audit/entropy.test.ts` recomputes them all, and rewrites the file under `vitest --update`.
 */
export function storedControl(shape: ControlShape): Control | undefined {
  return (commonControls as Record<string, Control>)[controlKey(shape)];
}
