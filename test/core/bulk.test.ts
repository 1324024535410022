// Single, bulk and remote draws give one set of values, and keep no hidden state.
import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as neurand from '../../src/index.ts';
import { connect, expectFailure } from '../sdk/support.ts';
import { serverForFile } from '../support/servers.ts';
import { CALLS } from './calls.ts';

const { createGenerator } = neurand;
const { grpcUrl } = await serverForFile();
const indices = (length) => Array.from({ length }, (_, index) => index);

test.each(CALLS)(
  'bulk.%s%j gives the values of single calls, and ends at the same position',
  async (name, parameters) => {
    const [singly, inBulk] = [await createGenerator({ seed: name }), await createGenerator({ seed: name })];
    const lengths = fc.array(fc.oneof(fc.nat(3), fc.nat(300), fc.nat(6000)), { maxLength: 3 });
    const property = fc.property(fc.bigInt(0n, 2n ** 63n), lengths, (offset, counts) => {
      for (const rng of [singly, inBulk]) rng.seek(offset);
      for (const length of counts) {
        const expected = Float64Array.from({ length }, () => singly[name](...parameters));
        const values = inBulk.bulk[name](new Float64Array(length), ...parameters);
        expect(values.findIndex((value, index) => !Object.is(value, expected[index]))).toBe(-1);
        expect(inBulk.tell()).toBe(singly.tell());
      }
    });
    fc.assert(property, { numRuns: 12 });
  },
);

test('integers go into any array that holds them, and a permutation is a shuffle', async () => {
  const rng = await createGenerator({ seed: 'kinds' });
  const expected = [indices(200).map(() => rng.int(100)), rng.shuffle(indices(120)), rng.binomial(99, 0.8)];
  for (const Kind of [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float64Array]) {
    rng.seek(0);
    const { int, permutation, binomial } = rng.bulk;
    const values = [[...int(new Kind(200), 100)], [...permutation(new Kind(120))], binomial(new Kind(1), 99, 0.8)[0]];
    expect(values).toEqual(expected);
  }
});

test('a value depends on its position alone, and not on the tables that earlier draws left', async () => {
  const rng = await createGenerator({ seed: 'stateless' });
  const [items, weights] = [indices(50), Object.freeze(indices(50))];
  const draw = () => [rng.poisson(12.25), rng.binomial(61, 0.41), rng.choice(items, { weights })];
  const first = indices(40).map(draw);
  rng.seek(0);
  expect(indices(40).map(draw)).toEqual(first);
});

test('the values of every draw are frozen', async () => {
  const rng = await createGenerator({ seed: 'golden' });
  const digest = (values) =>
    createHash('sha256')
      .update(JSON.stringify([...values]))
      .digest('hex')
      .slice(0, 12);
  const [items, weights] = [indices(50), indices(50)];
  const digests = CALLS.map(([name, parameters]) => {
    const values = rng.spawn(name).bulk[name](new Float64Array(20_000), ...parameters);
    return `${name}(${parameters}) ${values[0]} ${digest(values)}`;
  });
  const samples = [{ replace: true }, { weights }, { weights, replace: true }].map((options) =>
    rng.sample(items, 45, options),
  );
  expect([...digests, `samples ${digest(samples)}`]).toMatchInlineSnapshot(`
    [
      "random() 0.3215800768571103 6a844472dbee",
      "int(6) 2 ba43ab5a6498",
      "int(-5,2147483648) 10017243 c8501e51271f",
      "int(4294967296) 10017248 3a14a8162556",
      "int(-1000000000000000,1000000000000000) -978992263077911 1e0f39e6cf11",
      "normal() 0.385556125187769 452fb2da8c22",
      "normal(3,0.1) 3.0385556125187767 20711d0f4111",
      "exponential(3) 0.8179727274021532 30a098b112df",
      "gamma(0.4,3) 0.2623931905746002 e72a34476dfe",
      "gamma(2.5,3) 9.035616051021272 52c8becd1c64",
      "beta(0.5,2) 0.10289873336344654 4442ddd20068",
      "beta(3,2) 0.39988065382340443 b30b656c86c4",
      "logNormal(1,0.5) 9.493728402783777 366e320a7b22",
      "poisson(4) 3 5514ab216b90",
      "poisson(100000) 99999 41b0b3870580",
      "binomial(100,0.7) 69 9de0d23d5610",
      "binomial(1000000000,0.3) 299983900 31c68668a0e5",
      "samples c8c9b3e983dc",
    ]
  `);
});

test.each(CALLS)("the SDK's %s%j is the embedded generator's, and has an unseeded form", async (name, parameters) => {
  const client = connect(grpcUrl);
  const options = { seed: 'remote', offset: 3 };
  const expected = (await createGenerator(options)).bulk[name](new Float64Array(500), ...parameters);
  expect(await client[name](...parameters, options)).toBe(expected[0]);
  expect(await client.bulk[name](new Float64Array(500), ...parameters, options)).toEqual(expected);
  for (const draws of [client, neurand]) {
    const values = await draws.bulk[name](new Float64Array(500), ...parameters);
    expect(values.every(Number.isFinite)).toBe(true);
    expect(values).not.toEqual(await draws.bulk[name](new Float64Array(500), ...parameters));
  }
});

test("the SDK's picks are the embedded generator's", async () => {
  const client = connect(grpcUrl);
  const [items, weights, seed] = [indices(300), indices(300), 'picks'];
  const fresh = () => createGenerator({ seed });
  for (const options of [{}, { weights }]) {
    expect(await client.choice(items, { ...options, seed })).toBe((await fresh()).choice(items, options));
    for (const replace of [false, true]) {
      const expected = (await fresh()).sample(items, 290, { ...options, replace });
      expect(await client.sample(items, 290, { ...options, replace, seed })).toEqual(expected);
    }
  }
  expect([...(await client.bulk.permutation(new Uint16Array(300), { seed }))]).toEqual((await fresh()).shuffle(items));

  const target = new Float64Array(8);
  const filling = client.bulk.normal(target);
  structuredClone(target, { transfer: [target.buffer] });
  await expectFailure(filling, 'INVALID_ARGUMENT', /^target must be/);
});
