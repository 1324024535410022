import fc from 'fast-check';
import { expect, test } from 'vitest';
import { refuteClaim } from '../../src/credit/claim.ts';
import { bestPrediction } from '../../src/credit/credit.ts';
import { gatherEvidence } from '../../src/credit/evidence.ts';
import { attack } from '../../src/predictors/attack.ts';
import { findPredictor } from '../../src/predictors/registry.ts';
import { simulate } from './inputs.ts';
import { DETERMINISTIC, NOISY } from './signals.ts';

const shapeOf = (bits) => ({ bitsPerSample: bits, alphabetSize: 2 ** bits, bitOrder: 'msb' });

/** The algebraic predictors are slow, so they run only where the whole-sample evidence has not settled it. */
async function study({ bits, samples }) {
  const shape = shapeOf(bits);
  const evidence = gatherEvidence(samples, shape);
  const attacks = [];
  for (const entry of ['lattice', 'gf2-linear'].map(findPredictor)) {
    if (bestPrediction(evidence, attacks).isDeterministic) break;
    attacks.push(await attack(entry, samples, { shape, budget: entry.budget('quick', shape) }));
  }
  return { ...bestPrediction(evidence, attacks), refute: (claim) => refuteClaim(claim, evidence, attacks).pValue };
}

test.each(Object.keys(DETERMINISTIC))('%s gets no credit', async (name) => {
  expect(await study(DETERMINISTIC[name]())).toMatchObject({ isDeterministic: true, bitsLeft: 0 });
});

test.each(Object.keys(NOISY))('%s keeps its credit, and a true claim is not refuted', async (name) => {
  const [entropy, make] = NOISY[name];
  const { isDeterministic, bitsLeft, refute } = await study(make());
  expect(isDeterministic).toBe(false);
  // No more than 8 bits are ever credited, so it does not matter how many more are left.
  expect(Math.min(8, bitsLeft)).toBeGreaterThan(0.9 * Math.min(8, entropy));
  // A forecast from one noisy sample has that noise too, which costs half a bit.
  expect(bitsLeft).toBeLessThan(entropy + 0.6);
  expect(refute(entropy)).toBeGreaterThan(0.001);
});

test('a claim half a bit above the noise on two tones is refuted', async () => {
  const [entropy, make] = NOISY['tones with faint noise'];
  expect((await study(make())).refute(entropy + 0.5)).toBeLessThan(1e-9);
});

test('independent samples of any width, bias and length are never called deterministic', () => {
  const lengths = fc.constantFrom(40, 255, 256, 300, 2000);
  const property = fc.property(
    fc.integer({ min: 1, max: 8 }),
    fc.integer({ min: 1, max: 3 }),
    lengths,
    (bits, power, length) => {
      const samples = simulate(length, (noise) => noise ** power * 2 ** bits, length + bits);
      const { isDeterministic, bitsLeft } = bestPrediction(gatherEvidence(samples, shapeOf(bits)), []);
      return !isDeterministic && bitsLeft > 0;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 40 });
});
