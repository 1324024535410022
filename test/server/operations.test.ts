import { json, text } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { loadModel } from '../../src/generator/model.ts';
import { constantModel } from '../support/model-folders.ts';
import { TOKEN } from '../support/servers.ts';
import {
  connect,
  joined,
  metric,
  outcomeOf,
  PATIENCE,
  PROTOCOLS,
  send,
  serverForTest,
  untilMetric,
} from './clients.ts';

const authorized = { headers: { authorization: `Bearer ${TOKEN}` } };
const faulty = {
  ...constantModel('faulty'),
  network: () => () => {
    throw Object.assign(new Error('the kernel trapped'), { request: 'private-detail' });
  },
};

describe.each(PROTOCOLS)('over %s', (protocol) => {
  test('calls, bytes and times are counted', async () => {
    const server = await serverForTest();
    const client = connect(protocol, server);
    await client.bytes({ count: 100 });
    await client.bytes({ count: 100_000 });
    await joined(client.stream({ count: 1_000_000 }));
    await client.bytes({}).catch(() => {});
    const calls = (operation, code) =>
      `neurand_requests_total{protocol="${protocol}",operation="${operation}",code="${code}"}`;
    await untilMetric(server, calls('GetBytes', 'OK'), 2);
    await untilMetric(server, calls('GetBytes', 'INVALID_ARGUMENT'), 1);
    await untilMetric(server, calls('StreamBytes', 'OK'), 1);
    expect(await metric(server, 'neurand_bytes_total{model="gan-v1"}')).toBe(1_100_100);
    expect(await metric(server, `neurand_get_bytes_duration_seconds_bucket{le="+Inf",protocol="${protocol}"}`)).toBe(3);
  });

  test("no seed, token, byte or other text of a client's reaches the log, the metrics or the page", async () => {
    const server = await serverForTest({ tokens: [TOKEN], logLevel: 'debug' }, [loadModel(), faulty]);
    const client = connect(protocol, server, { token: TOKEN });
    const seed = 'private-seed';
    const served = [
      (await client.bytes({ count: 12, seed })).data,
      (await client.bytes({ count: 12 })).data,
      await joined(client.stream({ count: 12 })),
    ];
    for (const fields of [{ seed, seedHex: '00' }, { seedHex: seed }, { model: 'private-model' }]) {
      await expect(client.bytes({ count: 1, ...fields })).rejects.toThrow();
    }
    await expect(client.audit('private-id')).rejects.toThrow();
    await expect(connect(protocol, server, { token: 'private-wrong-token' }).models()).rejects.toThrow();
    await send(`${server.httpUrl}/private-path?seed=${seed}`, authorized);
    const fault = await client.bytes({ count: 1, seed, model: 'faulty' }).catch((thrown) => thrown);
    expect(fault).toMatchObject({ code: 'INTERNAL', message: expect.not.stringContaining('kernel') });
    expect(await outcomeOf(client.stream({ count: 1, seed, model: 'faulty' }))).not.toBe('OK');

    await vi.waitUntil(() => server.log().match(/"msg":"call"/g).length === 11, PATIENCE);
    expect(server.log().match(/the kernel trapped/g)).toHaveLength(2);
    const pages = await Promise.all(
      ['/metrics', '/'].map(async (path) => text(await send(server.httpUrl + path, authorized))),
    );
    const spellings = [...served, Buffer.from(seed)].flatMap((bytes) => [
      bytes.toString('hex'),
      bytes.toString('base64'),
      bytes.join(),
    ]);
    for (const secret of ['private', TOKEN, ...spellings]) expect(server.log() + pages).not.toContain(secret);
  });
});

test('every reply is one that the OpenAPI document describes, and every operation in it answers', async () => {
  const server = await serverForTest({ tokens: [TOKEN] });
  const document = await json(await send(`${server.httpUrl}/openapi.json`, authorized));
  const check = (schema, value) => {
    const withDefinitions = JSON.stringify({ ...schema, $defs: document.components.schemas });
    z.fromJSONSchema(JSON.parse(withDefinitions.replaceAll('#/components/schemas/', '#/$defs/'))).parse(value);
  };
  const unanswered = new Set(Object.values(document.paths).flatMap((methods) => Object.values(methods)));

  async function expectDescribed(status, method, path, url = path, options = {}) {
    const operation = document.paths[path][method];
    const response = await send(server.httpUrl + url, { method, ...authorized, ...options });
    expect([url, response.statusCode]).toEqual([url, status]);
    const { content, headers = {} } = operation.responses[status];
    const type = response.headers['content-type'].split(';')[0];
    const body = await text(response);
    for (const part of body.trimEnd().split(type.endsWith('json') ? '\n' : /$^/)) {
      check(content[type].schema, type.endsWith('json') ? JSON.parse(part) : part);
    }
    for (const name in headers) expect(response.headers).toHaveProperty(name);
    if (status === 200) unanswered.delete(operation);
    if (status === 200 && options.body)
      check(operation.requestBody.content['application/json'].schema, JSON.parse(options.body));
    return body;
  }

  const lines = await expectDescribed(200, 'post', '/v1/self-test', undefined, { body: '{"model":"gan-v1"}' });
  const { id } = JSON.parse(lines.trim().split('\n').at(-1)).audit;
  await expectDescribed(200, 'get', '/v1/audits/{id}', `/v1/audits/${id}`);
  await expectDescribed(200, 'get', '/audits/{id}', `/audits/${id}`);
  await expectDescribed(404, 'get', '/audits/{id}', '/audits/none');
  await expectDescribed(404, 'get', '/v1/audits/{id}', '/v1/audits/none');
  for (const path of [
    '/v1/models',
    '/v1/health',
    '/v1/audits',
    '/healthz',
    '/readyz',
    '/metrics',
    '/openapi.json',
    '/',
  ]) {
    await expectDescribed(200, 'get', path);
  }
  for (const path of ['/v1/bytes', '/v1/stream']) {
    await expectDescribed(200, 'get', path, `${path}?count=4&format=hex`);
    await expectDescribed(200, 'post', path, path, { body: '{"count":4,"seed":7,"offset":"9007199254740993"}' });
    await expectDescribed(400, 'get', path, `${path}?count=x`);
    await expectDescribed(401, 'get', path, path, { headers: {} });
    await expectDescribed(403, 'post', path, path, { headers: { origin: 'https://other.example' } });
    await expectDescribed(404, 'get', path, `${path}?count=1&model=gan-v9`);
  }
  await expectDescribed(200, 'get', '/v1/draws', '/v1/draws?draw=int&max=6&count=3&seed=42');
  await expectDescribed(200, 'post', '/v1/draws', undefined, { body: '{"draw":"uuid","count":2}' });
  await expectDescribed(400, 'get', '/v1/draws', '/v1/draws?draw=gamma');
  expect([...unanswered]).toEqual([]);

  await server.quarantine('gan-v1');
  await expectDescribed(503, 'get', '/v1/bytes', '/v1/bytes?count=1');
  await expectDescribed(503, 'get', '/readyz');
  const health = JSON.parse(await expectDescribed(200, 'get', '/v1/health'));
  expect(() => check({ $ref: '#/components/schemas/Health' }, { ...health, status: 'fine' })).toThrow();
});
