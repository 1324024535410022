import { json } from 'node:stream/consumers';
import { describe, expect, test, vi } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { foldersOf } from '../../src/guard/data-dir.ts';
import { liftQuarantine } from '../../src/guard/quarantine/files.ts';
import { run } from '../support/cli.ts';
import { writeModel } from '../support/model-folders.ts';
import { lacksProgram } from '../support/outside.ts';
import {
  begun,
  connect,
  joined,
  metric,
  outcomeOf,
  PATIENCE,
  PROTOCOLS,
  send,
  serverForTest,
  toArray,
  untilMetric,
} from './clients.ts';

const spareModel = (name = 'spare') => loadModel(writeModel(name, loadModel().weights.toReversed()));
const probe = async ({ httpUrl }, path) => {
  const response = await send(httpUrl + path);
  return [response.statusCode, (await json(response)).status];
};

describe.each(PROTOCOLS)('over %s', (protocol) => {
  const quarantined = { code: 'QUARANTINED', status: protocol === 'http' ? 503 : 14, retryAfter: undefined };

  test('a quarantine ends streams, and moves only unseeded requests that name no model', async () => {
    const server = await serverForTest({}, [loadModel(), spareModel()]);
    const client = connect(protocol, server);
    const open = await Promise.all([{}, { seed: '1', count: 2 ** 40 }].map((fields) => begun(client.stream(fields))));
    const spared = await begun(client.stream({ model: 'spare', count: 2 ** 25 }));
    await server.quarantine('gan-v1');

    for (const stream of open) expect(await outcomeOf(stream)).toBe(protocol === 'http' ? 'CUT' : 'QUARANTINED');
    expect(await outcomeOf(spared)).toBe('OK');
    for (const fields of [{ model: 'gan-v1' }, { seed: '1' }, { seedHex: '01' }]) {
      await expect(client.bytes({ count: 1, ...fields })).rejects.toMatchObject(quarantined);
      await expect(joined(client.stream({ count: 1, ...fields }))).rejects.toMatchObject(quarantined);
    }
    expect((await client.bytes({ count: 1 })).model).toBe('spare');
    expect((await client.stream({ count: 1 }).next()).value.model).toBe('spare');
    expect(await client.isReady()).toBe(true);
    expect(await client.health()).toMatchObject({
      status: 'degraded',
      models: [{ quarantine: { reason: 'a test said so' } }, { name: 'spare' }],
    });
  });

  test('no model stands in if the operator says so, and a lift restores the default', async () => {
    const server = await serverForTest({ fallback: [] }, [loadModel(), spareModel()]);
    const client = connect(protocol, server);
    await server.quarantine('gan-v1');
    await expect(client.bytes({ count: 1 })).rejects.toMatchObject(quarantined);
    expect(await client.isReady()).toBe(false);

    await liftQuarantine(foldersOf(server.dataDir).quarantine, 'gan-v1');
    await vi.waitUntil(client.isReady, PATIENCE);
    expect((await client.bytes({ count: 1 })).model).toBe('gan-v1');
  });

  test('a self-test gives progress and then an audit, which is listed and fetched', async () => {
    const server = await serverForTest({}, [loadModel(), spareModel()]);
    const client = connect(protocol, server);
    const events = await toArray(client.selfTest({ model: 'spare' }));
    const { audit } = events.pop();
    expect(events[0]).toEqual({ progress: 0 });
    expect(audit).toMatchObject({ model: { name: 'spare' }, trigger: 'self-test', report: { verdict: audit.verdict } });
    const { formatVersion: _version, report: _report, ...summary } = audit;
    expect(await client.audits()).toEqual([summary]);
    expect(await client.audit(audit.id)).toEqual(audit);
    const series = `neurand_last_audit_timestamp_seconds{model="spare",verdict="${audit.verdict}"}`;
    expect(await metric(server, series)).toBe(Date.parse(audit.finishedAt) / 1000);

    for (const call of [() => client.audit('../quarantine'), () => toArray(client.selfTest({ model: 'gan-v9' }))]) {
      await expect(call()).rejects.toMatchObject({ code: 'NOT_FOUND' });
    }
  });

  test('a long self-test keeps talking, runs alone, stops when its client leaves, and is ended by a drain', async () => {
    const server = await serverForTest({ audit: { bytes: 2 ** 30, only: ['sp800-22'] }, drainTimeoutMs: 0 });
    const client = connect(protocol, server);
    const running = await begun(client.selfTest());
    await expect(client.selfTest().next()).rejects.toMatchObject({
      code: 'RESOURCE_EXHAUSTED',
      retryAfter: expect.any(String),
    });
    expect((await running.next()).value).toHaveProperty('progress');
    await running.return();
    const next = await vi.waitFor(() => begun(client.selfTest()), PATIENCE);
    const [outcome] = await Promise.all([outcomeOf(next), server.drain()]);
    expect(outcome).toBe('UNAVAILABLE');
  });
});

test('a quarantine shows in the probes, in gRPC health, in the metrics and in the log', async () => {
  const server = await serverForTest({ fallback: ['spare'] }, [loadModel(), spareModel()]);
  const client = connect('grpc', server);
  const readiness = client.watchReadiness();
  const seen = async () => ({
    healthz: await probe(server, '/healthz'),
    readyz: await probe(server, '/readyz'),
    grpc: await Promise.all(['', 'neurand.v1.RandomService', 'gan-v1', 'spare'].map(client.isReady)),
    metrics: [await metric(server, 'neurand_model_quarantined{model="gan-v1"}'), await metric(server, 'neurand_ready')],
  });
  expect(await seen()).toEqual({
    healthz: [200, 'healthy'],
    readyz: [200, 'healthy'],
    grpc: [true, true, true, true],
    metrics: [0, 1],
  });
  expect((await readiness.next()).value).toBe(true);
  await server.quarantine('gan-v1');
  expect(await seen()).toEqual({
    healthz: [200, 'degraded'],
    readyz: [200, 'degraded'],
    grpc: [true, true, false, true],
    metrics: [1, 1],
  });
  await server.quarantine('spare');
  expect(await seen()).toEqual({
    healthz: [200, 'unavailable'],
    readyz: [503, 'unavailable'],
    grpc: [false, false, false, false],
    metrics: [1, 0],
  });
  expect((await readiness.next()).value).toBe(false);
  await readiness.return();
  expect(server.log()).toMatch(/"part":"guard","model":"spare"/);
  await expect(client.isReady('gan-v9')).rejects.toMatchObject({ code: 5 });
});

test.skipIf(lacksProgram('curl'))('curl fails on a stream that a quarantine cuts, and can then ask why', async () => {
  const server = await serverForTest({ fallback: ['spare'], byteQuota: 100_000 }, [loadModel(), spareModel()]);
  const curl = (path) => run('curl', ['-s', '--noproxy', '*', `${server.httpUrl}/v1/${path}`]);
  const streams = ['stream?format=hex', 'stream?format=hex&count=1000000000'].map(curl);
  await untilMetric(server, 'neurand_open_streams', 2);
  await server.quarantine('gan-v1');
  for (const { code } of await Promise.all(streams)) expect(code).toBe(18);
  expect(JSON.parse((await curl('bytes?count=0&model=gan-v1')).stdout).error.code).toBe('QUARANTINED');
});

test('a model that fails its start-up checks never serves a byte', async () => {
  const server = await serverForTest({}, [loadModel(writeModel('flat', new Int16Array(16)))]);
  await expect(connect('http', server).bytes({ count: 1 })).rejects.toMatchObject({ code: 'QUARANTINED' });
});
