import { expect, test } from 'vitest';
import { outputEntropy, unvettedOutputEntropy } from '../../src/battery/sp800-90b/conditioning.ts';
import answers from './nist-conditioning-answers.json' with { type: 'json' };

test.each(answers)("the output's entropy for %j equals ea_conditioning's", (given, expected) => {
  const [inputBits, outputBits, narrowestWidth, entropy, entropyPerBit] = given;
  const sizes = { inputBits, outputBits, narrowestWidth };
  const actual = entropyPerBit ? unvettedOutputEntropy(sizes, entropy, entropyPerBit) : outputEntropy(sizes, entropy);
  expect(actual).toBeCloseTo(expected, 9);
});
