import { describe, expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { DRAW_PARAMETERS } from '../../src/wire/draws.ts';
import { CALLS } from '../core/calls.ts';
import { run } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { serverForFile, TOKEN } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';
import { connect, PROTOCOLS, serverForTest } from './clients.ts';

const server = await serverForFile();
const indices = (length) => Array.from({ length }, (_, index) => index);
const start = { seed: 'served', offset: 5 };

const numberCases = CALLS.map(([draw, given]) => {
  const names = draw === 'int' && given.length === 1 ? ['max'] : DRAW_PARAMETERS[draw];
  const parameters = Object.fromEntries(given.map((value, index) => [names[index], value]));
  return [{ draw, count: 300, ...parameters }, (rng) => indices(300).map(() => rng[draw](...given))];
});
const weights = [0.5, 0, 3, 1e-9, 7];
const CASES = [
  ...numberCases,
  [{ draw: 'normal', deviation: 2 }, (rng) => [rng.normal(0, 2)]],
  [{ draw: 'beta', a: 0.1, b: 0.1, count: 65_536 }, (rng) => [...rng.bulk.beta(new Float64Array(65_536), 0.1, 0.1)]],
  [{ draw: 'uuid', count: 3 }, (rng) => indices(3).map(rng.uuid)],
  [{ draw: 'permutation', count: 52 }, (rng) => rng.shuffle(indices(52))],
  [{ draw: 'sample', size: 49, count: 6 }, (rng) => rng.sample(indices(49), 6)],
  [{ draw: 'sample', weights, count: 4 }, (rng) => rng.sample(indices(5), 4, { weights })],
  [
    { draw: 'sample', weights, count: 9, replace: true },
    (rng) => rng.sample(indices(5), 9, { weights, replace: true }),
  ],
];

describe.each(PROTOCOLS)('over %s', (protocol) => {
  test.each(CASES)('%j equals the embedded draws, and says where they end', async (fields, drawEmbedded) => {
    const rng = await createGenerator(start);
    const { values, nextOffset, model } = await connect(protocol, server).draws({ ...fields, ...start });
    expect(values.join()).toBe(drawEmbedded(rng).join());
    expect({ nextOffset, model }).toEqual({ nextOffset: String(rng.tell()), model: rng.model });
  });

  test('unseeded draws are even, and never repeat', async () => {
    const client = connect(protocol, server);
    const [first, second] = await Promise.all([1, 2].map(() => client.draws({ draw: 'int', max: 256, count: 20_000 })));
    expect(looksUniform(first.values)).toBe(true);
    expect(first.values.slice(0, 16)).not.toEqual(second.values.slice(0, 16));
    expect(first.nextOffset).toBeUndefined();
  });

  test.each([
    [{}, /^draw must be one of/],
    [{ draw: 'constructor' }, /^draw must be one of/],
    [{ draw: 'random', max: 10 }, /^max must be left out/],
    [{ draw: 'int', min: 5 }, /^max must be given/],
    [{ draw: 'int', max: 1.5 }, /^max must be an integer/],
    [{ draw: 'gamma', scale: 2 }, /^shape must be/],
    [{ draw: 'logNormal', mu: 1000 }, /overflows/],
    [{ draw: 'uuid', count: 65_537 }, /^count must be an integer from 0 to 65536/],
    [{ draw: 'permutation' }, /^count must be given/],
    [{ draw: 'sample', count: 2 }, /^size must be/],
    [{ draw: 'sample', size: 3, weights: [1, 2] }, /^weights must be/],
    [{ draw: 'random', seed: 'end', offset: '18446744073709551610' }, /stream ends/],
  ])('%j is refused', async (fields, pattern) => {
    const refusal = { code: 'INVALID_ARGUMENT', message: expect.stringMatching(pattern) };
    await expect(connect(protocol, server).draws(fields)).rejects.toMatchObject(refusal);
  });

  test('draws need a token, and spend its quota of bytes', async () => {
    const limited = await serverForTest({ tokens: [TOKEN], byteQuota: 1000 });
    await expect(connect(protocol, limited).draws({ draw: 'random' })).rejects.toMatchObject({
      code: 'UNAUTHENTICATED',
    });
    const client = connect(protocol, limited, { token: TOKEN });
    expect((await client.draws({ draw: 'random', count: 60_000 })).values).toHaveLength(60_000);
    for (const call of [() => client.draws({ draw: 'random' }), () => client.bytes({ count: 1 })]) {
      await expect(call()).rejects.toMatchObject({ code: 'RESOURCE_EXHAUSTED' });
    }
  });
});

test('a query takes the same fields as text', async () => {
  const get = async (query) => (await fetch(`${server.httpUrl}/v1/draws?${query}`)).json();
  const expected = (await createGenerator({ seed: 1 })).sample([0, 1, 2], 5, { weights: [1, 0.5, 2], replace: true });
  expect((await get('draw=sample&weights=1,.5,2e0&replace=true&count=5&seed=1')).values).toEqual(expected);
  for (const query of ['draw=normal&mean=', 'draw=sample&weights=1,,2', 'draw=sample&size=2&replace=1']) {
    expect((await get(query)).error.code).toBe('INVALID_ARGUMENT');
  }
});

test.skipIf(lacksProgram('python3'))(
  "Python, following the manual, makes the same draws from the server's bytes",
  async () => {
    const bounds = [
      [1, 7],
      [0, 2 ** 31 + 1],
      [-1, 2 ** 32 - 1],
      [5, 2 ** 52 + 9],
      [1 - 2 ** 53, 2 ** 51],
    ];
    const args = ['test/server/rewritten_draws.py', server.httpUrl, 'manual', JSON.stringify(bounds)];
    const { stdout, stderr } = await run('python3', args);
    const rng = await createGenerator({ seed: 'manual' });
    const round = () => [rng.random(), bounds.map((both) => rng.int(...both)), rng.shuffle(indices(52))];
    expect(JSON.parse(stdout || JSON.stringify(stderr))).toEqual(indices(50).map(round));
  },
);
