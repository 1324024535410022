// Section 3.1.5 for the function that the options describe.
import {
  type ConditionerSizes,
  FULL_ENTROPY_MARGIN,
  outputEntropy,
  samplesForFullEntropy,
  unvettedOutputEntropy,
} from '../battery/sp800-90b/conditioning.ts';
import { checkInteger } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import type { ConditionerOptions } from './options.ts';

export interface Conditioner extends Omit<ConditionerSizes, 'inputBits'> {
  name: string;
  isVetted: boolean;
  inputBits?: number;
}

export interface Conditioning extends ConditionerSizes {
  name: string;
  isVetted: boolean;
  inputSamples: number;
  inputEntropy: number;
  /** The estimate for each bit of the output. Null for a vetted function, which needs none. */
  entropyPerBit: number | null;
  outputEntropy: number;
  isFullEntropy: boolean;
}

const MOST_BITS: number = 2 ** 32 - 1;
const HASHES: [string, number][] = [224, 256, 384, 512].flatMap((bits): [string, number][] => [
  [`sha-${bits}`, bits],
  [`sha3-${bits}`, bits],
]);
/** The size of each one's output, which section 3.1.5.1.1 also takes for its narrowest width. */
const VETTED_FUNCTIONS: [string, number][] = [
  ...HASHES,
  ...HASHES.map(([name, bits]): [string, number] => [`hmac-${name}`, bits]),
  ['cmac-aes', 128],
  ['cbc-mac-aes', 128],
];

/** SHA256 and sha-256 are one name. */
function spelling(name: string): string {
  return String(name).toLowerCase().replaceAll(/[-_]/g, '');
}

function checkOutputEstimate(isVetted: boolean, { conditioned, conditionedEntropy }: ConditionerOptions): void {
  const given = [conditioned, conditionedEntropy].filter((option) => option !== undefined).length;
  if (given !== (isVetted ? 0 : 1)) {
    throw invalidArgument(
      'conditioner',
      'unvetted when, and only when, one of --conditioned and --conditioned-entropy is given',
    );
  }
  if (conditionedEntropy !== undefined && !(conditionedEntropy > 0 && conditionedEntropy <= 1)) {
    throw invalidArgument('conditionedEntropy', 'above 0 and at most 1', conditionedEntropy);
  }
}

export function chooseConditioner(options: ConditionerOptions): Conditioner | undefined {
  const { conditioner, conditionerIn, conditionerOut, conditionerWidth } = options;
  checkOutputEstimate(spelling(conditioner ?? '') !== 'unvetted', options);
  if (conditioner === undefined) {
    if ((conditionerIn ?? conditionerOut ?? conditionerWidth) === undefined) return undefined;
    throw invalidArgument('conditioner', 'given with its sizes');
  }
  const choices: [string, number?][] = [...VETTED_FUNCTIONS, ['vetted'], ['unvetted']];
  const [name, ownBits] = choices.find(([name]) => spelling(name) === spelling(conditioner)) ?? [];
  if (!name) throw invalidArgument('conditioner', `one of ${choices.map(([name]) => name).join(', ')}`, conditioner);

  const outputBits = conditionerOut ?? ownBits;
  if (outputBits === undefined) throw invalidArgument('conditionerOut', 'given for a function that is not named');
  const narrowestWidth = conditionerWidth ?? ownBits ?? outputBits;
  checkInteger('conditionerOut', outputBits, 1, ownBits ?? MOST_BITS);
  checkInteger('conditionerWidth', narrowestWidth, 1, ownBits ?? MOST_BITS);
  if (conditionerIn !== undefined) checkInteger('conditionerIn', conditionerIn, 1, MOST_BITS);
  return { name, isVetted: name !== 'unvetted', inputBits: conditionerIn, outputBits, narrowestWidth };
}

/** `entropy` is in bits for each sample, which takes `bitsPerSample` of the input. A part of a sample counts for nothing. */
export function condition(
  conditioner: Conditioner,
  entropy: number,
  bitsPerSample: number,
  entropyPerBit: number | null,
): Conditioning {
  const {
    outputBits,
    narrowestWidth,
    inputBits = bitsPerSample * samplesForFullEntropy(outputBits, entropy),
  } = conditioner;
  const sizes = { inputBits, outputBits, narrowestWidth };
  const inputSamples = Math.floor(inputBits / bitsPerSample);
  const inputEntropy = inputSamples * entropy;
  return {
    ...conditioner,
    inputBits,
    inputSamples,
    inputEntropy,
    entropyPerBit,
    outputEntropy:
      entropyPerBit === null
        ? outputEntropy(sizes, inputEntropy)
        : unvettedOutputEntropy(sizes, inputEntropy, entropyPerBit),
    isFullEntropy:
      conditioner.isVetted && narrowestWidth >= outputBits && inputEntropy >= outputBits + FULL_ENTROPY_MARGIN,
  };
}
