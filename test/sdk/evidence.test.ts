import { describe, expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { listen } from '../support/servers.ts';
import { closedPort, fakeProxy, refuse, relay } from './fake-servers.ts';
import { connect, expectFailure, SCHEMES } from './support.ts';

const gan = loadModel();

async function startServer() {
  const server = await listen([gan]);
  onTestFinished(server.close);
  return server;
}

test('both protocols give the same plain objects', async () => {
  const server = await startServer();
  const [overGrpc, overHttp] = [connect(server.grpcUrl), connect(server.httpUrl)];
  async function askBoth(ask) {
    const answer = await ask(overHttp);
    expect(await ask(overGrpc)).toStrictEqual(answer);
    return answer;
  }
  expect(await askBoth((client) => client.audits())).toEqual([]);
  expect(await askBoth((client) => client.health())).toMatchObject({ status: 'healthy', models: [gan.info] });

  const results = [];
  for (const client of [overGrpc, overHttp]) {
    const shares = [];
    const result = await client.selfTest({ model: 'gan-v1', onProgress: (share) => shares.push(share) });
    expect(result).toMatchObject({ trigger: 'self-test', model: gan.info, report: { verdict: result.verdict } });
    expect(shares[0]).toBe(0);
    expect(shares).toEqual(shares.filter((share) => share <= 1).toSorted((a, b) => a - b));
    expect(await askBoth((client) => client.audit(result.id))).toStrictEqual(result);
    results.unshift(result);
  }
  expect(await askBoth((client) => client.audits())).toEqual(results.map(({ report, formatVersion, ...rest }) => rest));

  await server.quarantine('gan-v1');
  expect(await askBoth((client) => client.health())).toMatchObject({
    status: 'unavailable',
    models: [{ quarantine: { reason: 'a test said so' } }],
  });
});

describe.each(SCHEMES)('over %s', (scheme) => {
  test('unknown ids and models are coded', async () => {
    const client = connect((await startServer())[`${scheme}Url`]);
    for (const id of ['none', '../health', 'a?b#c%']) await expectFailure(client.audit(id), 'NOT_FOUND');
    for (const id of ['', '..', undefined]) await expectFailure(client.audit(id), 'INVALID_ARGUMENT', /^id/);
    await expectFailure(client.selfTest({ model: 'gan-v9' }), 'NOT_FOUND');
  });

  test('a self-test is retried only while it cannot have begun', async () => {
    const url = (await startServer())[`${scheme}Url`];
    const busy = await fakeProxy(scheme, (response) => refuse(response, 'RESOURCE_EXHAUSTED', 'an audit is running'));
    await expectFailure(connect([await closedPort(scheme), busy.url, url]).selfTest(), 'RESOURCE_EXHAUSTED');
    expect(busy.calls).toHaveLength(1);

    // The first progress fits, and the report does not.
    const cutting = await relay(scheme, () => ({ to: url, cutAfter: 1000 }));
    await expectFailure(connect(cutting.url).selfTest(), 'UNAVAILABLE');
    expect(cutting.connections).toBe(1);
  });
});
