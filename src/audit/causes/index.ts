// Says why an audit failed. A check says only what is odd: one bell-shaped histogram fails a dozen.
// The file is suspected first, then the way that the values were drawn, and only then the source.
import type { SampleSource, Symbols } from '../../sources/samples.ts';
import type { Fault } from './fault.ts';
import { fileFaults } from './file.ts';
import { isFlat, levelsOf } from './levels.ts';
import { moduloFault } from './modulo-bias.ts';
import { physicalFaults } from './physical.ts';

/** Fewer samples show no shape. */
const LEAST_SAMPLES = 4096;
/** These formats hold names, not measurements. */
const NAMING_FORMATS: string[] = ['tokens', 'labels', 'characters'];
/** The network's own bytes have no device and no file to blame. */
const MODEL_FORMATS: string[] = ['model', 'served model'];

const SOFTWARE_REMEDY =
  'If a program made them, use a cryptographic generator, such as crypto.randomBytes in Node or secrets in Python, and seed it once.';

/** `symbols` are the first samples of `source`. */
export function diagnose(
  symbols: Symbols,
  { description, tokens, draws }: Pick<SampleSource, 'description' | 'tokens' | 'draws'>,
): Fault[] {
  if (MODEL_FORMATS.includes(description.format)) return [];
  const ofFile = fileFaults(symbols, description);
  if (ofFile.length > 0) return ofFile;

  const levels = levelsOf(symbols, description.lowestValue);
  const modulo = moduloFault(levels, description);
  if (modulo) return [modulo];
  // The samples of tokens are in their own alphabet, unless they are the bytes that hex or base64 spells.
  const areNames =
    NAMING_FORMATS.includes(description.format) ||
    draws !== undefined ||
    tokens?.alphabet.length === description.alphabetSize;
  if (areNames)
    return [
      {
        name: 'Generator',
        evidence: 'The values are names, not measurements, so no physical cause applies.',
        remedy: SOFTWARE_REMEDY,
      },
    ];
  if (symbols.length < LEAST_SAMPLES || levels.length < 2) return [];

  const physical = physicalFaults(symbols, levels, description);
  if (physical.length > 0 || !isFlat(levels)) return physical;
  const evidence = 'The values are spread evenly and show no physical fault, as those of a software generator are.';
  return [{ name: 'Generator', evidence, remedy: SOFTWARE_REMEDY }];
}
