// Real runtimes, under fresh seeds and from random starting points. A failure prints the list that it was given.
import { describe, expect, test } from 'vitest';
import { predict } from '../../src/recovery/index.ts';
import { lacksProgram } from '../support/outside.ts';
import { cpp, FUTURE, glibc, java, node, php, python } from './programs.ts';

/** Each form is [expression, count]. With a third entry, the generator can only be named, and that is the reason. */
function predicts(run, generator, forms) {
  let lists = null;
  test.each(forms.map((form, index) => [form[0], form[1], index]))(
    '%s, from %i values',
    async (_, count, index) => {
      lists ??= run(forms);
      const [given, future] = [lists[index].slice(0, count), lists[index].slice(count)];
      const caveat = forms[index][2];
      const prediction = await predict(given, { next: FUTURE });
      const expected = caveat ? { next: [], caveat: expect.stringMatching(caveat) } : { next: future };
      expect(prediction, given.join(' ')).toMatchObject({ generator: expect.stringContaining(generator), ...expected });
    },
    120_000,
  );
}

const X = 'Math.random()';
const BASE62 = 'abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789';

describe('Node', () => {
  predicts(node, 'V8 Math.random', [
    [X, 10],
    [`(${X} * 37.5 + 3).toFixed(4)`, 80],
    [`Math.floor(1000 + ${X} * 9000)`, 60],
    [`String(Math.floor(${X} * 1e4)).padStart(4, '0')`, 60],
    [`Math.floor(${X} * 7331) + 123`, 120],
    [`Math.floor(${X} * 6) + 1`, 200],
    [`Math.round(${X} * 5)`, 200],
    [`${X} < 0.5 ? 'heads' : 'tails'`, 220],
    [`'ORD-' + Math.floor(100000 + ${X} * 900000)`, 30],
    [`(${X}, Math.floor(${X} * 100))`, 400],
    [`'key_' + Array.from({ length: 8 }, () => pick('${BASE62}')).join('')`, 20],
    [`Array.from({ length: 10 }, () => pick('ABCDEFGHJKLMNPQRSTUVWXYZ23456789')).join('')`, 40],
    [`${X}.toString(36).slice(2)`, 20],
    [`${X}.toString(36).slice(2, 8).toUpperCase()`, 20],
    [`${X}.toString(36).substring(2, 15) + ${X}.toString(36).substring(2, 15)`, 20],
    [
      `'xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx'.replace(/[xy]/g, (c) => (c == 'x' ? ${X} * 16 | 0 : ${X} * 16 & 3 | 8).toString(16))`,
      20,
    ],
  ]);
});

describe.skipIf(lacksProgram('python3'))('Python', () => {
  predicts(python, 'MT19937', [
    ['getrandbits(32)', 700],
    ["'%016x' % getrandbits(64)", 350],
    ['random()', 1000],
    ['choices(range(100))[0]', 4500],
    ['randint(100000, 999999)', 2000, /throws some words away/],
  ]);
});

describe.skipIf(lacksProgram('python3') || process.platform !== 'linux')('glibc', () => {
  predicts(glibc, 'glibc rand()', [
    ['rand()', 400],
    ['rand() % 256', 400],
    ['rand() % 100', 400, /About 1,800 draws/],
    ['rand() % 6 + 1', 2500],
  ]);
});

describe.skipIf(lacksProgram('java'))('Java', () => {
  predicts(java, 'java.util.Random', [
    ['r.nextInt()', 10],
    ['r.nextLong()', 10],
    ['r.nextDouble()', 10],
    ['r.nextInt(6) + 1', 40],
    ['r.nextInt(37)', 40],
    ['r.nextInt(256)', 40],
    ['r.nextInt(900000) + 100000', 40],
    ['(int) (Math.random() * 100)', 40],
  ]);
});

describe.skipIf(lacksProgram('g++'))('C++', () => {
  predicts(cpp, 'minstd_rand', [
    ['minstd()', 20],
    ['minstd() % 100', 40],
    ['uniform_int_distribution<>(1, 6)(plain)', 60],
  ]);
});

describe.skipIf(lacksProgram('php'))('PHP', () => {
  predicts(php, 'MT19937', [['mt_rand()', 1300]]);
});
