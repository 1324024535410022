// One suite for both protocols.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { run } from '../support/cli.ts';
import { listen, serveProcess, serverForFile } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';
import { FAKE_MODEL, fakeProxy, fakeServer, relay, silence, zeros } from './fake-servers.ts';
import { collect, connect, everyPath, expectFailure, SCHEMES } from './support.ts';

const server = await serverForFile();

describe.each(SCHEMES)('over %s', (scheme) => {
  const url = server[`${scheme}Url`];

  test('seeded bytes equal the embedded ones at any size and offset', async () => {
    const client = connect(url);
    const seeds = fc.oneof(fc.string({ minLength: 1, unit: 'grapheme' }), fc.nat(), fc.uint8Array({ minLength: 1 }));
    const counts = fc.oneof(fc.nat(5000), fc.constantFrom(0, 2 ** 16, 2 ** 16 + 1, 5_000_001));
    await fc.assert(
      fc.asyncProperty(seeds, fc.bigInt(0n, 2n ** 64n - 2n ** 23n), counts, async (seed, offset, count) => {
        const expected = (await createGenerator({ seed, offset })).randomBytes(count);
        expect((await client.randomBytes(count, { seed, offset, model: 'gan-v1' })).equals(expected)).toBe(true);
        expect((await collect(client.stream({ bytes: count, seed, offset }))).equals(expected)).toBe(true);
      }),
      { numRuns: 25, examples: [[new Uint8Array(4096), 2n ** 64n, 0]] },
    );
    expect(await collect(client.stream({ seed: 1, offset: 2n ** 64n - 9n }))).toHaveLength(9);
  });

  test('seeded draws equal the embedded ones, also when they need more bytes than expected', async () => {
    const client = connect(url);
    const cards = () => Array.from({ length: 52 }, (_, card) => card);
    const draws = [
      (from, options) => from.random(options),
      (from, options) => from.int(1, 7, options),
      (from, options) => from.int(0, 2 ** 52 + 1, options),
      (from, options) => from.normal(5, 2, options),
      (from, options) => from.shuffle(cards(), options),
      (from, options) => from.sample(cards(), 5, options),
      (from, options) => from.uuid(options),
      (from, options) => from.fill(new Uint32Array(3), options),
    ];
    for (let seed = 0; seed < 20; seed++) {
      for (const draw of draws) {
        expect(await draw(client, { seed, offset: 3 })).toEqual(draw(await createGenerator({ seed, offset: 3 })));
      }
    }
    expect(await client.int(1, { model: 'gan-v1' })).toBe(0);
  });

  test('concurrent unseeded calls get bytes of their own', async () => {
    const client = connect(url);
    const results = await Promise.all(
      Array.from({ length: 3000 }, (_, call) => client.randomBytes(16 + ((call * 37) % 2000))),
    );
    expect(new Set(results.map((bytes) => bytes.toString('hex', 0, 16))).size).toBe(3000);
    expect(results.every((bytes) => bytes.buffer.byteLength === bytes.length)).toBe(true);
    expect(Buffer.concat(results).includes(Buffer.alloc(7))).toBe(false);
  });

  test('a server that sends zeros does not choose unseeded results', async () => {
    const client = connect((await fakeServer(scheme, zeros)).url);
    for (const count of [20_000, 100_000, 2_000_000]) expect(looksUniform(await client.randomBytes(count))).toBe(true);
    expect(looksUniform(await collect(client.stream({ bytes: 100_000 })))).toBe(true);
    expect(looksUniform(await client.randomBytes(20_000, { seed: 1 }))).toBe(false);
  });

  test("with this machine's CSPRNG dead, the server's bytes reach unseeded results", async () => {
    const fake = await fakeServer(scheme, (count) => ({ data: Buffer.alloc(count, 7), model: FAKE_MODEL }));
    const script = `
      import { createClient } from 'neurand/sdk';
      globalThis.crypto.getRandomValues = (pad) => pad.fill(1);
      const client = createClient({ url: '${fake.url}' });
      const seen = [...(await client.randomBytes(99)), ...(await client.randomBytes(99999))];
      for await (const chunk of client.stream({ bytes: 99 })) seen.push(...chunk);
      console.log([...new Set(seen)].join());`;
    expect((await run(process.execPath, ['--input-type=module', '-e', script])).stdout).toBe('6\n');
  });

  test('prefetching is bounded, and seeds stay out of the path', async () => {
    const fake = await fakeServer(scheme, zeros);
    const client = connect(fake.url);
    await client.int(1, 7);
    expect(fake.calls.map(({ count }) => count)).toEqual(['4096']);
    for (let call = 0; call < 4000; call++) await client.randomBytes(1024);
    expect(fake.calls.length).toBeLessThan(200);
    expect(fake.calls.reduce((sum, { count }) => sum + Number(count), 0)).toBeLessThan(4001 * 1024 + 2 ** 19);
    await client.randomBytes(1, { seed: 'secret' });
    expect(fake.calls.at(-1).path).not.toContain('?');
  });

  test('prefetching follows demand, so a light user spends no quota far ahead', async () => {
    const fake = await fakeServer(scheme, zeros);
    const client = connect(fake.url);
    const clock = vi.spyOn(performance, 'now');
    onTestFinished(() => clock.mockRestore());
    const largestFetch = async (calls, everyMs) => {
      for (let call = 0; call < calls; call++) {
        clock.mockReturnValue(performance.now() + everyMs);
        await client.randomBytes(4096);
      }
      return Math.max(...fake.calls.splice(0).map(({ count }) => Number(count)));
    };
    expect(await largestFetch(10, 1000)).toBe(4096);
    expect(await largestFetch(300, 0)).toBe(2 ** 19);
    await largestFetch(300, 1000);
    expect(await largestFetch(10, 1000)).toBe(4096);
  });

  test("a large call is paced by its token's quota, and does not shut the next call out", async () => {
    const limited = await listen([loadModel()], { byteQuota: 100_000 });
    onTestFinished(limited.close);
    const client = connect(limited[`${scheme}Url`], { retryForMs: 0 });
    expect(await client.randomBytes(150_000)).toHaveLength(150_000);
    expect(await client.randomBytes(32)).toHaveLength(32);
  });

  test.each([
    ['short', (count) => zeros(count - 1), /ended early/],
    ['empty', () => ({ model: FAKE_MODEL }), /ended early|No message/],
    ['long', (count) => zeros(count + 1), /more than/],
    ['unlabelled', (count) => ({ data: Buffer.alloc(count) }), /not from neurand/],
  ])('a reply that is %s is an error', async (_kind, answer, pattern) => {
    const client = connect((await fakeServer(scheme, answer)).url);
    for (const call of everyPath(client)) await expectFailure(call(), 'BAD_REPLY', pattern);
  });

  test('so is one from another model, and an endless stream that ends', async () => {
    const client = connect((await fakeServer(scheme, () => zeros(100))).url, { retryForMs: 0 });
    await expectFailure(client.randomBytes(100, { seed: 1, model: 'gan-v1' }), 'BAD_REPLY', /not from model/);
    await expectFailure(collect(client.stream()), 'UNAVAILABLE', /ended early/);
  });

  test("so is a proxy's page with status 200", async () => {
    const sendPage = (response) => response.writeHead(200, { 'content-type': 'text/html' }).end('<html>'.padEnd(100));
    const client = connect((await fakeProxy(scheme, sendPage)).url);
    for (const call of [...everyPath(client), client.models, client.health, client.audits, client.selfTest])
      await expectFailure(call(), 'BAD_REPLY');
  });

  test("so is the other protocol's port", async () => {
    const other = new URL(server[scheme === 'http' ? 'grpcUrl' : 'httpUrl']);
    await expectFailure(connect(`${scheme}://${other.host}`).models(), 'BAD_REPLY', /does this port serve/);
  });

  test('bad arguments and unknown models are coded', async () => {
    const client = connect(url);
    for (const call of everyPath(client, { model: 'gan-v9' })) await expectFailure(call(), 'NOT_FOUND', /^model/);
    for (const options of [
      { seed: '' },
      { seed: 1, offset: -1 },
      { timeoutMs: 0 },
      { timeoutMs: 1n },
      { signal: 1 },
      { model: 1 },
      { count: 1 },
      { weightsSha256: 'abc' },
      { onModel: 1 },
      { onRetry: 1 },
    ]) {
      for (const call of everyPath(client, options)) await expectFailure(call(), 'INVALID_ARGUMENT');
    }
    await expectFailure(client.randomBytes(8, { offset: 8 }), 'INVALID_ARGUMENT', /^offset/);
    const misplaced = [
      client.randomBytes(8, 'run-7'),
      collect(client.stream(1024)),
      client.int(1, null),
      client.models(null),
    ];
    await Promise.all(misplaced.map((call) => expectFailure(call, 'INVALID_ARGUMENT', /^options/)));
    await expectFailure(client.randomBytes(-1), 'INVALID_ARGUMENT', /^count/);
    await expectFailure(client.int(7, 1), 'INVALID_ARGUMENT', /^max/);
    expect((await client.models())[0]).toEqual(loadModel().info);
  });

  test('deadlines, signals, silence and close each end a call, on the server too', async () => {
    const fake = await fakeServer(scheme, silence);
    const client = connect(fake.url);
    for (const call of everyPath(client, { timeoutMs: 100 })) await expectFailure(call(), 'DEADLINE_EXCEEDED');
    for (const call of everyPath(client, { signal: AbortSignal.abort() })) await expectFailure(call(), 'CANCELLED');
    for (const call of everyPath(connect(fake.url, { idleTimeoutMs: 100 })))
      await expectFailure(call(), 'DEADLINE_EXCEEDED');

    const controller = new AbortController();
    for (const [options, stop] of [
      [{ signal: controller.signal }, () => controller.abort()],
      [{}, client.close],
    ]) {
      const before = fake.calls.length;
      const failures = everyPath(client, options).map((call) => expectFailure(call(), 'CANCELLED'));
      await vi.waitUntil(() => fake.calls.length >= before + 3, 20_000);
      stop();
      await Promise.all(failures);
    }
    await Promise.all(fake.calls.map(({ closed }) => closed));
    for (const call of everyPath(client)) await expectFailure(call(), 'CANCELLED', /closed/);
  });

  test("one caller's abort spares others that share its fetch", async () => {
    const client = connect(url);
    const controller = new AbortController();
    const [aborted, spared] = [client.randomBytes(8, { signal: controller.signal }), client.randomBytes(8)];
    controller.abort();
    await expectFailure(aborted, 'CANCELLED');
    expect(await spared).toHaveLength(8);
  });

  test('a burst of cancellations on one signal spares other calls', async () => {
    const warn = vi.spyOn(process, 'emitWarning');
    const fake = await fakeServer(scheme, (count) =>
      count === 1 ? silence() : { ...zeros(count), hang: count === 2 },
    );
    const client = connect(fake.url);
    const survivor = client.stream({ bytes: 2 });
    await survivor.next();
    const controller = new AbortController();
    const calls = Array.from({ length: 1300 }, () =>
      expectFailure(client.randomBytes(1, { seed: 1, signal: controller.signal }), 'CANCELLED'),
    );
    // Over HTTP, most wait for one of a few sockets.
    await vi.waitUntil(() => fake.calls.length === 1 + (scheme === 'grpc' ? 1300 : 32), 60_000);
    controller.abort();
    await Promise.all([...calls, ...fake.calls.slice(1).map(({ closed }) => closed)]);
    expect(await client.randomBytes(3, { seed: 1 })).toHaveLength(3);
    expect(await Promise.race([fake.calls[0].closed, sleep(50, 'open')])).toBe('open');
    expect(warn).not.toHaveBeenCalled();
  });

  test('after a timeout, prefetching starts small again', async () => {
    const fake = await fakeServer(scheme, (count) => (count > 4096 ? silence() : zeros(count)));
    const client = connect(fake.url);
    await expectFailure(
      (async () => {
        for (let call = 0; call < 100; call++) await client.randomBytes(4096, { timeoutMs: 1000 });
      })(),
      'DEADLINE_EXCEEDED',
    );
    expect(await client.randomBytes(16)).toHaveLength(16);
  });

  test('a slow consumer is not a timeout, and break cancels the call', async () => {
    const fake = await fakeServer(scheme, () => ({ ...zeros(10), hang: true }));
    for await (const _chunk of connect(fake.url).stream()) break;
    await fake.calls[0].closed;

    let chunks = 0;
    for await (const _chunk of connect(url, { idleTimeoutMs: 1500 }).stream({ model: 'metered' })) {
      if (++chunks === 3) break;
      if (chunks === 1) await sleep(1700);
    }
    expect(chunks).toBe(3);
  });

  test('a server that dies mid-stream is UNAVAILABLE, and the client works again when it is back', async () => {
    const { child, ...urls } = await serveProcess();
    const client = connect(urls[`${scheme}Url`], { retryForMs: 0 });
    const chunks = client.stream();
    await chunks.next();
    child.kill('SIGKILL');
    await once(child, 'exit');
    await expectFailure(collect(chunks), 'UNAVAILABLE');
    for (const call of everyPath(client)) await expectFailure(call(), 'UNAVAILABLE');

    onTestFinished(
      (await listen([loadModel()], { [`${scheme}Port`]: Number(new URL(urls[`${scheme}Url`]).port) })).close,
    );
    expect(await client.randomBytes(8)).toHaveLength(8);
  });

  test('an idle client lets its process exit at once', async () => {
    const script = `
      import { createClient } from 'neurand/sdk';
      const client = createClient({ url: '${url}' });
      await client.randomBytes(8, { timeoutMs: 100_000 });
      for await (const chunk of client.stream()) break;
      await client.models();
      setTimeout(() => process.exit(9), 2500).unref();`;
    expect(await run(process.execPath, ['--input-type=module', '-e', script])).toMatchObject({ code: 0, stderr: '' });
  });
});

test('a burst of calls of up to 1 MiB shares a few HTTP sockets', async () => {
  const counted = await relay('http', () => ({ to: server.httpUrl }));
  const client = connect(counted.url);
  await Promise.all(Array.from({ length: 100 }, () => client.randomBytes(70_000)));
  expect(counted.connections).toBeLessThanOrEqual(32);
});

test.each([
  undefined,
  '',
  '127.0.0.1:50051',
  'localhost:50051',
  'ftp://localhost',
  'grpc://',
  'grpc://127.0.0.999',
  'constructor://localhost',
  'http://me:secret@localhost',
])('the URL %j is refused', (url) => expect(() => createClient({ url })).toThrow(/^url must be a grpc/));
