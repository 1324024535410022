import { describe, expect, test } from 'vitest';
import { renderText } from '../../src/audit/text/index.ts';
import { renderAuditPage } from '../../src/pages/audit/index.ts';
import { openCapture } from '../../src/sources/capture/index.ts';
import { judged } from './judged.ts';
import { drawer, lines, read, times } from './support.ts';
import { BAD_TOKENS, BASE62, GOOD_TOKENS, run, uuid } from './token-writers.ts';

const tokensOf = (writer, count, key = 1) => times(count, writer(drawer(key)));
const causesOf = ({ checks }) =>
  checks
    .map(({ cause }) => cause)
    .filter(Boolean)
    .join('; ');

describe.each(Object.entries(GOOD_TOKENS))('%s', (_, [worth, writer]) => {
  test('passes, and is worth its random bits', async () => {
    const report = await judged(lines(tokensOf(writer, 1000)));
    expect([causesOf(report), report.verdict]).toEqual(['', 'pass']);
    const [least, most = least] = [worth].flat();
    expect(report.tokens.bits).toBeGreaterThan(least - 0.1);
    expect(report.tokens.bits).toBeLessThan(most + 0.1);
  });

  test('never fails in a short list', async () => {
    for (const count of [10, 25, 60, 150]) {
      const report = await judged(lines(tokensOf(writer, count, count)), { only: ['tokens'] });
      expect([count, causesOf(report)]).toEqual([count, '']);
    }
  });
});

test.each(Object.entries(BAD_TOKENS))('%s fails', async (_, [cause, writer]) => {
  const report = await judged(lines(tokensOf(writer, 1000)));
  expect(causesOf(report)).toMatch(cause);
  expect(JSON.stringify(report.diagnosis)).not.toMatch(/mains|conditioner/);
});

test('tokens are read alike under a title, in a column, in JSON and in a log', async () => {
  for (const name of ['UUID 4', 'a key with a prefix', 'a reset code', 'base58 of 16 bytes']) {
    const tokens = tokensOf(GOOD_TOKENS[name][1], 300);
    const { values } = await read(lines(tokens));
    for (const text of [
      `token\r\n${lines(tokens).replaceAll('\n', '\r\n')}`,
      `id,token,created\n${lines(tokens, (token, row) => `${row},${token},2027-01-04 10:00:00`)}`,
      `"token";"at"\n${lines(tokens, (token, row) => `"${token}";${1799000000 + row}`)}`,
      JSON.stringify(tokens),
      JSON.stringify({ ok: true, tokens }, null, 2),
      lines(tokens, (token, n) => JSON.stringify({ n, token })),
      lines(tokens, (token, row) => `[${row}] issued: ${token}`),
      lines(tokens, (token, row) => (row % 50 ? token : `batch ${row} follows\n${token}`)),
      `${lines(tokens)}${tokens[0].slice(0, 4)}`,
    ]) {
      const capture = await read(text).catch((error) => error);
      expect(capture.message ?? capture.values.join(), text.slice(0, 200)).toBe(values.join());
    }
  }
});

test('a garbled token is refused by its line', async () => {
  const tokens = tokensOf(GOOD_TOKENS['UUID 4'][1], 3000);
  for (const row of [40, 2500]) {
    for (const garbled of [tokens[row].slice(1), `z${tokens[row].slice(1)}`]) {
      await expect(read(lines(tokens.with(row, garbled)))).rejects.toThrow(new RegExp(`^line ${row + 1}: `));
    }
  }
});

test('the report shows the fields and each place, and no token', async () => {
  const tokens = times(
    200,
    (
      (below) => () =>
        `<b_${uuid(below)}`
    )(drawer()),
  );
  const report = await judged(lines(tokens));
  expect(await renderText(report)).toMatch(
    /worth 122 bits.*1-3 +fixed text +<b_.*4-11 +random characters +0-9a-f +32/s,
  );
  const page = `${await renderAuditPage(report)}`;
  expect(page).toContain('Place 39');
  expect(page).toContain('&lt;b_');
  expect(page + JSON.stringify(report)).not.toContain(tokens[0].slice(-12));
});

test.each([
  ['doubles', (below) => `${below(2 ** 40) / 2 ** 40}`],
  ['signed 64-bit words', (below) => `${BigInt.asIntN(64, (BigInt(below(2 ** 32)) << 32n) + BigInt(below(2 ** 32)))}`],
  ['64-bit words in hex', (below) => `0x${run(below, '0123456789abcdef', 16)}`],
  ['codes with leading zeros', (below) => `${below(1e6)}`.padStart(7, '0')],
  ['ragged base 36', (below) => (below(2 ** 40) / (2 ** 40 + 1)).toString(36).slice(2)],
  ['UUIDs', (below) => uuid(below)],
])('10 %s open, and are given back as written', async (_, write) => {
  for (const key of [1, 2, 3, 4, 5]) {
    const below = drawer(key);
    const values = times(10, () => write(below));
    expect((await openCapture(Buffer.from(lines(values)))).written(99)).toEqual(values);
  }
});

describe('a small set of words is an alphabet', () => {
  const wheel = ['0', '00', ...times(36, (index) => `${index + 1}`)];
  const deck = [...'CDHS'].flatMap((suit) => [...'23456789JQKA', '10'].map((rank) => rank + suit));
  test.each([
    ['H and T', ['H', 'T'], '\n'],
    ['True and False', ['False', 'True'], ', '],
    ['heads and tails', ['heads', 'tails'], '\n'],
    ['A and B', ['A', 'B'], ' '],
    ['rock, paper and scissors', ['paper', 'rock', 'scissors'], '\n'],
    ['a roulette wheel', wheel, '\n'],
    ['cards', deck, '\n'],
    ['tosses in one run', ['H', 'T'], ''],
    ['bases', [...'ACGT'], ''],
    ['base62 in one run', [...BASE62], ''],
  ])('%s', async (_, words, separator) => {
    const below = drawer();
    const drawn = times(6000, () => words[below(words.length)]);
    const { alphabetSize, values } = await read(`result\n${drawn.join(separator)}\n`);
    expect([alphabetSize, values.length]).toEqual([words.length, 6000]);
    expect(new Set(values.map((value, index) => `${value} ${drawn[index]}`)).size).toBe(words.length);
  });

  test('in any case, but not with a stray word', async () => {
    const below = drawer();
    const tosses = times(3000, () => ['H', 'T', 'h', 't'][below(4)]);
    expect((await read(lines(tosses))).alphabetSize).toBe(2);
    await expect(read(lines(tosses.with(99, 'X')))).rejects.toThrow(/^line 100: /);
  });

  test('short base62 is not taken for base64', async () => {
    const text = run(drawer(), BASE62, 200);
    expect(await read(text)).toMatchObject({ format: 'characters', alphabetSize: 62 });
  });
});

describe('rows drawn without replacement', () => {
  function draw(below, length, poolSize, pick = () => below(poolSize)) {
    const balls = new Set();
    while (balls.size < length) balls.add(1 + pick());
    return [...balls];
  }
  const sorted = (row) => row.toSorted((a, b) => a - b);
  const rowsOf = (count, make) =>
    lines(
      times(
        count,
        (
          (below) => (row) =>
            make(below, row)
        )(drawer()),
      ),
    );

  test.each([
    ['as drawn', (below) => draw(below, 6, 49).join(' ')],
    ['sorted', (below) => sorted(draw(below, 6, 49)).join(',')],
    [
      'with dashes',
      (below) =>
        sorted(draw(below, 5, 69))
          .map((ball) => `${ball}`.padStart(2, '0'))
          .join('-'),
    ],
    [
      'in one cell',
      (below, row) => `${row ? '' : 'draw,balls,day\n'}${row},${sorted(draw(below, 5, 69)).join('|')},2027-01-04`,
      { column: 2 },
    ],
    ['20 of 80', (below) => sorted(draw(below, 20, 80)).join(' ')],
    ['shuffles', (below) => draw(below, 12, 12).join(' ')],
    [
      'hands of cards',
      (below) =>
        draw(below, 5, 52)
          .map((card) => 'A23456789TJQK'[card % 13] + 'shdc'[card % 4])
          .join(' '),
    ],
  ])('pass: %s', async (_, make, options) => {
    const report = await judged(rowsOf(1000, make), options);
    expect([causesOf(report), report.verdict, report.draws.rowCount]).toEqual(['', 'pass', 1000]);
  });

  test.each([
    [
      'a heavy ball',
      /value "7" is drawn too often/,
      (below) => sorted(draw(below, 6, 49, () => (below(40) ? below(49) : 6))).join(' '),
    ],
    [
      'a naive shuffle',
      /at place \d+ of the rows/,
      (below) => {
        const deck = times(8, (index) => index);
        for (const index of deck.keys()) deck.splice(index, 1, ...deck.splice(below(8), 1, deck[index]));
        return deck.join(' ');
      },
    ],
  ])('fail: %s', async (_, cause, make) => {
    expect(causesOf(await judged(rowsOf(4000, make)))).toMatch(cause);
  });

  test('rows that do repeat are one list', async () => {
    expect((await judged(rowsOf(500, (below) => times(6, () => 1 + below(49)).join(' ')))).draws).toBeUndefined();
  });
});
