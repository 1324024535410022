import { createCipheriv } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gambler } from '../../src/sentry/gambler.ts';

const weakness = () => 'A weakness.';

/** Rounds of 512 guesses that should be right half of the time, and are right with the given chance. */
function roundsWith(hitChance) {
  const cipher = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
  return () => {
    const hits = cipher.update(Buffer.alloc(512)).filter((byte) => byte < 256 * hitChance).length;
    return { hits, trials: 512, chance: 0.5 };
  };
}

function roundsToAlarm(gambler, nextRound, firstSecond, mostRounds) {
  for (let round = 1; round <= mostRounds; round++) {
    if (gambler.settle(nextRound(), weakness, 1000 * (firstSecond + round)).alarm) return round;
  }
  return Number.POSITIVE_INFINITY;
}

test('fair bets raise no alarm in thousands of rounds, and leave no debt for a later fault to pay off', () => {
  const veteran = new Gambler();
  expect(roundsToAlarm(veteran, roundsWith(0.5), 0, 5000)).toBe(Number.POSITIVE_INFINITY);
  expect(roundsToAlarm(veteran, roundsWith(0.625), 5000, 100)).toBeLessThanOrEqual(4);
});

test('an edge too faint for any one round adds up, in guesses and in odds', () => {
  const rounds = roundsToAlarm(new Gambler(), roundsWith(0.52), 0, 1000);
  expect(rounds).toBeGreaterThan(10);
  expect(rounds).toBeLessThan(300);
  expect(roundsToAlarm(new Gambler(), () => ({ bits: 3 }), 0, 1000)).toBe(14);
});

test('a second alarm owes nothing to the first', () => {
  const gambler = new Gambler();
  const alarms = [1000, 20, 30].map((bits, now) => gambler.settle({ bits }, weakness, now).alarm);
  expect(alarms).toEqual([weakness(), undefined, weakness()]);
});

test('an epoch that is behind restarts, but at most once a second', () => {
  const alarmAt = (milliseconds) => {
    const gambler = new Gambler();
    gambler.settle({ bits: -100 }, weakness, 0);
    return gambler.settle({ bits: 100 }, weakness, milliseconds).alarm;
  };
  expect([999, 1000].map(alarmAt)).toEqual([undefined, weakness()]);
});

test('on a sound source the wealth is 1 on average, whatever the chance', () => {
  fc.assert(
    fc.property(fc.double({ min: 1e-6, max: 0.999, noNaN: true }), (chance) => {
      const wealth = (hits) => 2 ** new Gambler().settle({ hits, trials: 2, chance }, weakness).scoreBits;
      const expected = (1 - chance) ** 2 * wealth(0) + 2 * chance * (1 - chance) * wealth(1) + chance ** 2 * wealth(2);
      expect(expected).toBeCloseTo(1, 9);
    }),
  );
});
