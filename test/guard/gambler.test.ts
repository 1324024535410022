import { createCipheriv } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Gambler } from '../../src/guard/adversary/gambler.ts';

/** Rounds of 512 bets, as many as a network makes on a healthy model, each won with the given chance. */
function roundsWith(winChance) {
  const cipher = createCipheriv('aes-128-ctr', Buffer.alloc(16), Buffer.alloc(16));
  return () => {
    const wins = cipher.update(Buffer.alloc(512)).filter((byte) => byte < 256 * winChance).length;
    return { wins, losses: 512 - wins };
  };
}

function roundsToAlarm(gambler, nextRound, firstSecond, mostRounds) {
  for (let round = 1; round <= mostRounds; round++) {
    if (gambler.settle(nextRound(), 1000 * (firstSecond + round)) !== 'quiet') return round;
  }
  return Number.POSITIVE_INFINITY;
}

test('fair bets raise no alarm in days of rounds, and leave no debt for a later fault to pay off', () => {
  const veteran = new Gambler();
  expect(roundsToAlarm(veteran, roundsWith(0.5), 0, 20_000)).toBe(Number.POSITIVE_INFINITY);
  expect(roundsToAlarm(veteran, roundsWith(0.625), 20_000, 100)).toBeLessThanOrEqual(4);
});

test('an edge too faint for any one round adds up', () => {
  const rounds = roundsToAlarm(new Gambler(), roundsWith(0.52), 0, 1000);
  expect(rounds).toBeGreaterThan(10);
  expect(rounds).toBeLessThan(300);
});

test('a break takes two alarms, and the second owes nothing to the first', () => {
  const gambler = new Gambler();
  expect(gambler.settle({ wins: 1000, losses: 0 }, 0)).toBe('alarm');
  expect(gambler.settle({ wins: 20, losses: 0 }, 1)).toBe('quiet');
  expect(gambler.settle({ wins: 30, losses: 0 }, 2)).toBe('confirmed');
});

test('an epoch that is behind restarts, but at most once a second', () => {
  const outcomeAt = (milliseconds) => {
    const gambler = new Gambler();
    gambler.settle({ wins: 0, losses: 100 }, 0);
    return gambler.settle({ wins: 100, losses: 0 }, milliseconds);
  };
  expect([999, 1000].map(outcomeAt)).toEqual(['quiet', 'alarm']);
});

test('a predictor that never wins more than it loses never gets ahead', () => {
  fc.assert(
    fc.property(fc.array(fc.tuple(fc.nat(1e6), fc.nat(1e6))), (rounds) => {
      const gambler = new Gambler();
      rounds.forEach(([wins, more], index) => {
        gambler.settle({ wins, losses: wins + more }, 700 * index);
        expect(gambler.bits ?? 0).toBeLessThanOrEqual(0);
      });
    }),
  );
});
