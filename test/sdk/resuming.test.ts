import fc from 'fast-check';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { constantModel } from '../support/model-folders.ts';
import { listen, serverForFile } from '../support/servers.ts';
import { closedPort, FAKE_MODEL, fakeServer, relay } from './fake-servers.ts';
import { collect, connect, everyPath, expectFailure, SCHEMES } from './support.ts';

const server = await serverForFile();
const gan = loadModel();
const retrained = { ...constantModel('gan-v1'), info: { name: 'gan-v1', weightsSha256: 'a'.repeat(64) } };
const embedded = async (count, options) => (await createGenerator(options)).randomBytes(count);

async function listenForTest(models, options) {
  const started = await listen(models, options);
  onTestFinished(started.close);
  return started;
}

async function drain(chunks) {
  for await (const _chunk of chunks);
}

describe.each(SCHEMES)('over %s', (scheme) => {
  const urlOf = (started) => started[`${scheme}Url`];
  const url = urlOf(server);
  /** The first connection is cut part of the way through; later ones go to `to`. */
  const cutThen = (to) => relay(scheme, (connection) => (connection === 0 ? { to: url, cutAfter: 300_000 } : { to }));

  test('a seeded read or stream resumes at the exact byte, wherever it is cut', async () => {
    const cuts = fc.array(fc.integer({ min: 1, max: 400_000 }), { minLength: 1, maxLength: 3 });
    const counts = fc.constantFrom(1_000_003, 2_000_003);
    await fc.assert(
      fc.asyncProperty(cuts, counts, fc.bigInt(0n, 2n ** 63n), fc.boolean(), async (after, count, offset, isStream) => {
        const flaky = await relay(scheme, (connection) => ({ to: url, cutAfter: after[connection] }));
        const [client, options] = [connect(flaky.url), { seed: 'resume', offset }];
        const read = isStream
          ? collect(client.stream({ bytes: count, ...options }))
          : client.randomBytes(count, options);
        expect((await read).equals(await embedded(count, options))).toBe(true);
        expect(flaky.connections).toBeGreaterThan(1);
      }),
      { numRuns: 10 },
    );
  });

  test('a stream survives more cuts than its budget would allow without progress', async () => {
    const flaky = await relay(scheme, () => ({ to: url, cutAfter: 250_000 }));
    const bytes = await collect(connect(flaky.url, { retryForMs: 400 }).stream({ seed: 1, bytes: 6_000_000 }));
    expect(bytes.equals(await embedded(6_000_000, { seed: 1 }))).toBe(true);
    expect(flaky.connections).toBeGreaterThan(23);
  });

  test('a resumed unseeded read asks only for the rest, and repeats nothing', async () => {
    const fake = await fakeServer(scheme, (count) => ({
      data: Buffer.alloc(Math.min(count, 40_000)),
      model: FAKE_MODEL,
    }));
    const bytes = await connect(fake.url).randomBytes(100_000);
    expect(fake.calls.map(({ count }) => count)).toEqual(['100000', '60000', '20000']);
    expect(new Set(new BigUint64Array(bytes.buffer)).size).toBe(12_500);
  });

  test('a read never goes on with other weights, though a replica with the right ones may carry it on', async () => {
    const other = urlOf(await listenForTest([retrained]));
    const chunks = [];
    const reading = async (client) => {
      for await (const chunk of client.stream({ seed: 1, bytes: 2_000_000 })) chunks.push(chunk);
    };
    await expectFailure(reading(connect((await cutThen(other)).url)), 'MODEL_MISMATCH', /weights a{64}, not/);
    const given = Buffer.concat(chunks);
    expect(given.length > 0 && given.equals(await embedded(given.length, { seed: 1 }))).toBe(true);

    const bytes = await connect([(await cutThen(other)).url, other, url]).randomBytes(2_000_000, { seed: 1 });
    expect(bytes.equals(await embedded(2_000_000, { seed: 1 }))).toBe(true);
  });

  test("nor with another replica's default model", async () => {
    const reordered = await cutThen(urlOf(await listenForTest([constantModel('dead'), gan])));
    const models = [];
    const bytes = await connect(reordered.url).randomBytes(2_000_000, {
      seed: 1,
      onModel: (model) => models.push(model),
    });
    expect(bytes.equals(await embedded(2_000_000, { seed: 1 }))).toBe(true);
    expect(models).toEqual([gan.info]);
  });

  test('nor between the fetches of one seeded draw', async () => {
    // Words of all ones are rejected, so the draw has to fetch again.
    const fake = await fakeServer(scheme, (count, { offset }) =>
      offset === '0'
        ? { data: Buffer.alloc(count, 0xff), model: FAKE_MODEL }
        : { data: Buffer.alloc(count), model: { ...FAKE_MODEL, weightsSha256: 'a'.repeat(64) } },
    );
    await expectFailure(connect(fake.url, { retryForMs: 0 }).int(1, 7, { seed: 1 }), 'MODEL_MISMATCH');
  });

  test('a pin refuses other weights from the first byte', async () => {
    const [right, wrong] = [gan.info.weightsSha256.toUpperCase(), 'a'.repeat(64)];
    const pinned = connect(url, { weightsSha256: wrong, retryForMs: 0 });
    for (const call of everyPath(pinned)) await expectFailure(call(), 'MODEL_MISMATCH');
    for (const call of everyPath(pinned, { weightsSha256: right })) expect(await call()).toHaveLength(100);

    const unpinned = connect(url, { retryForMs: 0 });
    await unpinned.randomBytes(1);
    for (const call of everyPath(unpinned, { weightsSha256: wrong })) await expectFailure(call(), 'MODEL_MISMATCH');
  });

  test('quarantine ends open streams, unless another replica can carry them on', async () => {
    const doomed = await listenForTest([gan, constantModel('spare')], { fallback: ['spare'] });
    const alone = connect(urlOf(doomed));
    const ending = [alone.stream(), alone.stream({ seed: 1 })];
    ending.push(connect([urlOf(doomed), await closedPort(scheme)], { retryForMs: 300 }).stream());
    const codes = [];
    const carried = connect([urlOf(doomed), url]).stream({
      seed: 1,
      bytes: 6e7,
      onRetry: ({ code }) => codes.push(code),
    });
    const [first] = await Promise.all([carried, ...ending].map((stream) => stream.next()));
    await doomed.quarantine('gan-v1');

    await Promise.all(ending.map((stream) => expectFailure(drain(stream), 'QUARANTINED', /gan-v1/)));
    expect(Buffer.concat([first.value, await collect(carried)]).equals(await embedded(6e7, { seed: 1 }))).toBe(true);
    expect(codes).toHaveLength(1);
    expect(await alone.randomBytes(8)).toHaveLength(8);

    const balancer = await relay(scheme, (connection) => ({ to: connection < 2 ? urlOf(doomed) : url }));
    expect(await connect(balancer.url).randomBytes(8, { seed: 1 })).toEqual(await embedded(8, { seed: 1 }));
  });
});
