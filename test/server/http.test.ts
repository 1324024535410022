import { once } from 'node:events';
import { get } from 'node:http';
import { connect } from 'node:net';
import { expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { serverForFile } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';

const { httpUrl, meter, log } = await serverForFile();
const rng = await createGenerator({ seed: 42, offset: 5 });
const seeded = rng.randomBytes(300_001);
const request = (path, init) => fetch(httpUrl + path, init);
const bytesOf = async (response) => Buffer.from(await response.arrayBuffer());

test.each(['bytes', 'stream'])('/v1/%s gives the embedded bytes in each format, by GET and POST', async (route) => {
  const path = `/v1/${route}?count=300001&seed=42&offset=5`;
  expect((await bytesOf(await request(path))).equals(seeded)).toBe(true);
  for (const format of ['hex', 'base64']) {
    expect(await (await request(`${path}&format=${format}`)).text()).toBe(seeded.toString(format));
  }
  const body = JSON.stringify({ count: 9, seed: 42, offset: '5' });
  expect(await bytesOf(await request(`/v1/${route}`, { method: 'POST', body }))).toEqual(seeded.subarray(0, 9));
  expect(await bytesOf(await request(`/v1/${route}?count=0`))).toHaveLength(0);
});

test.each(['bytes', 'stream'])('unseeded /v1/%s is mixed, fresh, labelled and never stored', async (route) => {
  for (const query of ['', '&model=dead']) {
    const [first, second] = await Promise.all(
      [1, 2].map(() => request(`/v1/${route}?count=1048576${query}`).then(bytesOf)),
    );
    expect(first).toHaveLength(2 ** 20);
    expect(looksUniform(first)).toBe(true);
    expect(second.includes(first.subarray(0, 16))).toBe(false);
  }
  expect(Object.fromEntries((await request(`/v1/${route}?count=1`)).headers)).toMatchObject({
    'cache-control': 'no-store',
    'neurand-model': 'gan-v1',
    'neurand-weights-sha256': rng.model.weightsSha256,
  });
});

test('seeded bytes are the bare network', async () => {
  expect(await bytesOf(await request('/v1/bytes?count=8&seed=1&model=dead'))).toEqual(Buffer.alloc(8));
});

test.each([
  ['bytes', 400, /^count/],
  ['bytes?count=', 400, /^count/],
  ['bytes?count=-1', 400, /^count/],
  ['bytes?count=1e3', 400, /^count/],
  ['bytes?count=1048577', 400, /^count must be at most 1048576/],
  ['bytes?count=1&count=2', 400, /^count must be given once/],
  ['bytes?count=1&format=xml', 400, /^format/],
  ['bytes?count=1&seed=', 400, /^seed/],
  ['bytes?count=1&seed=%ff', 400, /^seed/],
  ['bytes?count=1&seedHex=xy', 400, /^seedHex/],
  ['bytes?count=1&sead=1', 400, /"sead"/],
  ['bytes?count=1&offset=0', 400, /^offset/],
  ['bytes?count=1&seed=1&offset=18446744073709551617', 400, /^offset/],
  ['bytes?count=2&seed=1&offset=18446744073709551615', 400, /^count must be at most 1,/],
  ['stream?count=2&seed=1&offset=18446744073709551615', 400, /^count must be at most 1,/],
  ['stream?model=gan-v9', 404, /^model/],
  ['bytes?count=1&model=models/gan-v1', 404, /^model/],
  ['nothing', 404, /route/],
])('GET /v1/%s gets %i', async (path, status, pattern) => {
  const response = await request(`/v1/${path}`);
  expect(response.status).toBe(status);
  expect((await response.json()).error.message).toMatch(pattern);
});

test.each([
  ['count=1&seed=secret', /^body must be a JSON object$/],
  ['[1]', /^body/],
  ['{"count":1,"seed":null}', /^seed/],
  ['{"count":1,"seed":1,"offset":9007199254740993}', /^offset/],
  ['{"count":1,"count":2}', /^count must be given once/],
  ['{"seed":"a\\":","count":1, "s\\u0065ed" :"b"}', /^seed must be given once/],
  ['{"count":1,"seed":{"format":"hex"},"seed":"b"}', /^format/],
  [' '.repeat(40_000), /^body must be at most/],
])('bad body %# gets 400', async (body, pattern) => {
  const response = await request('/v1/bytes', { method: 'POST', body });
  expect(response.status).toBe(400);
  expect((await response.json()).error.message).toMatch(pattern);
});

test('a value that looks like a field is only a value', async () => {
  const seed = '","count":\\';
  const response = await request('/v1/bytes', { method: 'POST', body: JSON.stringify({ seed, count: 8 }) });
  expect(await bytesOf(response)).toEqual((await createGenerator({ seed })).randomBytes(8));
});

test.each([
  ['PUT', '/v1/bytes?count=1', 'GET, HEAD, POST'],
  ['DELETE', '/v1/audits/some-id', 'GET, HEAD'],
  ['POST', '/healthz', 'GET, HEAD'],
  ['GET', '/v1/self-test', 'POST'],
  ['HEAD', '/v1/self-test', 'POST'],
])('%s %s gets 405, and is told the right methods', async (method, path, allow) => {
  const { status, headers } = await request(path, { method });
  expect([status, headers.get('allow')]).toEqual([405, allow]);
  expect((await request('/v1/nothing', { method })).status).toBe(404);
});

test('a stream waits for a stalled reader, and stops when it leaves', async () => {
  const [response] = await once(get(`${httpUrl}/v1/stream?model=metered`), 'response');
  const whileStalled = await meter.settled();
  expect(whileStalled).toBeLessThan(32 * 2 ** 20);
  let received = 0;
  for await (const chunk of response) {
    received += chunk.length;
    if (received > whileStalled + 2 ** 20) break;
  }
  expect((await meter.settled()) - received).toBeLessThan(32 * 2 ** 20);
});

test('a client that leaves in the middle of its request is not logged', async () => {
  const socket = connect(Number(new URL(httpUrl).port), '127.0.0.1');
  socket.end('POST /v1/bytes HTTP/1.1\r\nhost: localhost\r\ncontent-length: 99\r\n\r\n{').resume();
  await once(socket, 'close');
  await request('/healthz');
  expect(log()).not.toContain('"error"');
});

test('HEAD on an endless stream makes no bytes', async () => {
  const before = await meter.settled();
  expect((await request('/v1/stream?model=metered', { method: 'HEAD' })).status).toBe(200);
  expect(await meter.settled()).toBe(before);
});

test('models and probes answer', async () => {
  expect((await (await request('/v1/models')).json()).models[0]).toEqual(rng.model);
  for (const probe of ['/healthz', '/readyz']) expect((await request(probe)).status).toBe(200);
});

test('a counted stream states its length, so that a cut shows even to an HTTP/1.0 proxy', async () => {
  for (const [format, length] of [
    ['raw', '10'],
    ['hex', '20'],
    ['base64', '16'],
  ]) {
    expect((await request(`/v1/stream?count=10&format=${format}`)).headers.get('content-length')).toBe(length);
  }
});
