// The PPO paper's experiments: `ppo-paper [MODEL...]` runs them on each frozen model, and on an ideal source.
import { BITS, STEPS } from '../../src/generator/architectures/ppo-agent/layout.ts';
import { auditStream } from '../../src/generator/audit-stream.ts';
import { loadModel } from '../../src/generator/model.ts';
import { mean, median } from '../../src/math/numbers.ts';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { EPISODE_TESTS, testScores } from '../../src/training/ppo/episode-tests.ts';
import { highestCorrelations } from '../support/correlations.ts';
import { percent } from '../support/report.ts';

const SCORED_EPISODES = 2000;
const CORRELATION_TRIALS = [
  { sequences: 10_000, bits: STEPS * BITS },
  { sequences: 100, bits: 100_000 },
] as const;

type NextBytes = (count: number) => Uint8Array;

function reportReward(nextBytes: NextBytes): void {
  const scores = Array.from({ length: SCORED_EPISODES }, () => testScores(nextBytes(STEPS)));
  const rewards = scores.map(mean);
  const reward = mean(rewards);
  const standardError = Math.sqrt(mean(rewards.map((own) => (own - reward) ** 2)) / (SCORED_EPISODES - 1));
  console.log(`  reward on ${SCORED_EPISODES} episodes: ${reward.toFixed(4)} ± ${standardError.toFixed(4)}`);
  const byTest = EPISODE_TESTS.map((test, index) => `${test} ${mean(scores.map((own) => own[index])).toFixed(3)}`);
  console.log(`    ${byTest.join(', ')}`);
}

function reportCorrelations(nextBytes: NextBytes): void {
  for (const { sequences, bits } of CORRELATION_TRIALS) {
    const highest = highestCorrelations(nextBytes((sequences * bits) / 8), sequences);
    const figures = `${percent(Math.max(...highest))} overall, ${percent(median(highest))} for the median sequence`;
    console.log(`  highest correlation among ${sequences} sequences of ${bits} bits: ${figures}`);
  }
}

export async function run(models: string[]): Promise<void> {
  const sources: [string, NextBytes][] = models.map((name) => {
    const reader = auditStream(loadModel(name), 'ppo-paper');
    return [name, (count): Uint8Array => reader.randomBytes(count)];
  });
  for (const [name, nextBytes] of [...sources, ['ideal source', csprng('ppo-paper')] as const]) {
    console.log(name);
    reportReward(nextBytes);
    reportCorrelations(nextBytes);
  }
}
