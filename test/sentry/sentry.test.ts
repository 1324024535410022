import { expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { WORKER_SCRIPT } from '../../src/guard/adversary/adversary.ts';
import { measureMargin } from '../../src/guard/adversary/margin.ts';
import { ModelCuts } from '../../src/guard/adversary/model-cuts.ts';
import { DISTINGUISHER } from '../../src/guard/adversary/model-round.ts';
import { canaryAttackers } from '../../src/sentry/canary.ts';
import { RoundRunner } from '../../src/sentry/round-runner.ts';
import { keepAttacking, playRound } from '../../src/sentry/sentry.ts';
import { cutOfGan } from '../guard/support.ts';

function startRunner(cpuShare) {
  const runner = new RoundRunner({
    script: WORKER_SCRIPT,
    cpuShare,
    onEvent() {},
    closing: new AbortController().signal,
  });
  onTestFinished(() => runner.stop());
  return runner;
}

test('every attacker catches the canary', async () => {
  const runner = startRunner(1);
  for (const attacker of canaryAttackers()) expect(await runner.playCanary(attacker), attacker.name).toBe(true);
});

test("the worker's CPU time, its start included, is paid for with rest", async () => {
  const runner = startRunner(0.25);
  const start = performance.now();
  await runner.playCanary(canaryAttackers()[0]);
  await runner.rest();
  expect(runner.cpuMs).toBeGreaterThan(50);
  // Timers may fire a millisecond or so early.
  expect(performance.now() - start + 10).toBeGreaterThan(runner.cpuMs / 0.25);
});

test('an attacker builds on its earlier rounds, until it has read as far as its reach', async () => {
  const runner = startRunner(1);
  const cuts = new ModelCuts(loadModel('gan-v1'), () => true);
  cuts.deepestBroken = 2;
  // Three layers show no flaw in a round as short as this.
  const round = cuts.roundFor({ name: 'differences', roundSamples: 2 ** 16 });
  async function alarmsWithin(reach) {
    for (let turn = 0; turn < 48; turn++) {
      if ((await runner.play({ ...round, stream: { ...round.stream, generation: reach, reach } })).alarm) return true;
    }
    return false;
  }
  expect([await alarmsWithin(2 ** 30), await alarmsWithin(2 ** 16)]).toEqual([true, false]);
});

test('the distinguisher goes from cut to cut of gan-v1, and breaks four layers', async () => {
  const runner = startRunner(1);
  const cuts = new ModelCuts(loadModel('gan-v1'), () => true);
  for (let turn = 0; turn < 12 && !(cuts.deepestBroken >= 4); turn++) await playRound(runner, cuts, DISTINGUISHER);
  expect(cuts).toMatchObject({ layers: 6, deepestBroken: 4 });
});

test('measuring a margin ends once every cut is broken, and gives none for a model without cuts', async () => {
  expect(await measureMargin(cutOfGan('three', 3), 60)).toEqual({ layers: 3, deepestBroken: 2 });
  expect(await measureMargin(loadModel('ppo-v1'), 60)).toBeUndefined();
});

test('attackers get CPU time by their weights, and one that was idle saves none up', async () => {
  const costsMs = { cheap: 10, costly: 500, heavy: 100, late: 10 };
  const [played, stopper] = [[], new AbortController()];
  const runner = {
    cpuMs: 0,
    rest: async () => true,
    playCanary: async () => true,
    async play({ attacker }) {
      runner.cpuMs += costsMs[attacker];
      played.push({ attacker, at: runner.cpuMs });
      if (runner.cpuMs > 60_000) stopper.abort();
      return { samples: 0 };
    },
  };
  const stream = {
    attackers: Object.keys(costsMs).map((name) => ({ name, weight: name === 'heavy' ? 3 : 1 })),
    isReady: ({ name }) => name !== 'late' || runner.cpuMs > 30_000,
    roundFor: ({ name }) => ({ attacker: name }),
    settle: () => false,
  };
  await keepAttacking(runner, [stream], stopper.signal);

  const timesOf = (name) => played.filter(({ attacker }) => attacker === name).map(({ at }) => at);
  const seconds = Object.entries(costsMs).map(([name, cost]) => Math.round((timesOf(name).length * cost) / 1000));
  expect(seconds).toEqual([11, 11, 33, 5]);
  const gaps = timesOf('cheap').map((time, index, times) => time - (times[index - 1] ?? 0));
  expect(Math.max(...gaps)).toBeLessThan(700);
});
