import { once } from 'node:events';
import { readdirSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { prepareDataDir } from '../../src/guard/data-dir.ts';
import { liftQuarantine, quarantinedModels, writeQuarantine } from '../../src/guard/quarantine/files.ts';
import { callWebhook } from '../../src/sentry/webhook.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { cutOfGan, guardOver, until } from './support.ts';

const recordOf = (model) => ({ model, since: '2030-01-01T00:00:00.000Z', reason: 'a test says so' });

async function dataDirHolding(...models) {
  const dataDir = scratchFolder();
  const folder = (await prepareDataDir(dataDir)).quarantine;
  for (const model of models) writeQuarantine(folder, recordOf(model));
  return { dataDir, folder };
}

/** Answers with each status in turn. 0 never answers. */
async function webhookServer(statuses) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const count = calls.push({ url: request.url, headers: request.headers, body: await json(request) });
    if (statuses[count - 1]) response.writeHead(statuses[count - 1], { location: '/elsewhere' }).end();
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close().closeAllConnections());
  await once(server, 'listening');
  return { calls, server, url: `http://name:secret@127.0.0.1:${server.address().port}/secret?key=secret` };
}

test('a quarantine outlasts a restart, follows the weights and not the name, and calls the webhook once', async () => {
  const { calls, url } = await webhookServer([204]);
  const damaged = cutOfGan('mine', 5);
  const first = await guardOver([damaged], { webhook: url });
  damaged.weights[0] ^= 1;
  await until(() => first.log().includes('the webhook was told'));
  await first.close();
  const { quarantine } = first.modelHealth();
  expect(calls).toMatchObject([
    {
      url: '/secret?key=secret',
      headers: { authorization: `Basic ${btoa('name:secret')}`, 'content-type': 'application/json' },
      body: { event: 'quarantine', model: damaged.info, ...quarantine },
    },
  ]);

  const second = await guardOver([cutOfGan('renamed', 5), cutOfGan('mine', 4)], {
    dataDir: first.dataDir,
    webhook: url,
  });
  expect(second.health().models.map((model) => model.quarantine)).toEqual([quarantine, undefined]);
  await second.close();
  expect(second.log()).not.toContain('webhook');
});

test('a lifted model is checked again, and stays quarantined until it passes', async () => {
  const model = cutOfGan('mine', 5);
  const { dataDir, folder } = await dataDirHolding(model.info);
  const guard = await guardOver([model], { dataDir });
  model.weights[0] ^= 1;
  await liftQuarantine(folder, 'mine');
  await until(async () => (await quarantinedModels(folder)).length > 0);
  expect(guard.modelHealth().quarantine.reason).toContain('known-answer test');

  model.weights[0] ^= 1;
  await liftQuarantine(folder, model.info.weightsSha256.slice(0, 8));
  await until(() => !guard.quarantineSignal('mine').aborted);
  expect(guard.health().status).toBe('healthy');
});

test.each(['', '{"formatVersion":1,"sin', '{"formatVersion":2}', 'null'])(
  'the file %j still quarantines',
  async (text) => {
    const { dataDir, folder } = await dataDirHolding(loadModel().info);
    writeFileSync(join(folder, readdirSync(folder)[0]), text);
    const guard = await guardOver([loadModel()], { dataDir });
    expect(guard.modelHealth().quarantine.reason).toContain('no readable reason');
  },
);

test('a folder that vanishes neither lifts a quarantine nor stops a new one, which is stored on its return', async () => {
  const models = [loadModel(), cutOfGan('mine', 5)];
  const { dataDir, folder } = await dataDirHolding(models[0].info);
  const guard = await guardOver(models, { dataDir });
  renameSync(folder, `${folder}-away`);
  models[1].weights[0] ^= 1;
  await until(() => guard.health().guard.state === 'unhealthy' && guard.quarantineSignal('mine').aborted);
  expect(guard.health().status).toBe('unavailable');

  renameSync(`${folder}-away`, folder);
  await until(() => guard.health().guard.state === 'off');
  expect(await quarantinedModels(folder)).toHaveLength(2);
  expect(guard.health().status).toBe('unavailable');
});

test('a name that stands for two sets of weights is not lifted by guess', async () => {
  const { folder } = await dataDirHolding(cutOfGan('mine', 4).info, cutOfGan('mine', 5).info);
  await expect(liftQuarantine(folder, 'mine')).rejects.toThrow('several sets of weights');
  await expect(liftQuarantine(folder, '')).rejects.toMatchObject({ code: 'NOT_FOUND' });
  expect(await quarantinedModels(folder)).toHaveLength(2);
});

test('neurand quarantine lists, and refuses what it cannot find', async () => {
  const { info } = loadModel();
  const { dataDir } = await dataDirHolding(info);
  const [text, asJson, unknown, mistyped] = await Promise.all([
    neurand(['quarantine'], { env: { ...process.env, NEURAND_DATA_DIR: dataDir } }),
    neurand(['quarantine', 'list', '--json', '--data-dir', dataDir]),
    neurand(['quarantine', 'lift', '../audits', '--data-dir', dataDir]),
    neurand(['quarantine', 'list', '--data-dir', `${dataDir}-mistyped`]),
  ]);
  expect(text.stdout).toMatch(/^gan-v1 {2}sha256:\w{64}\n {2}Since 2030-.*, because a test says so\.\n$/);
  expect(JSON.parse(asJson.stdout)).toEqual([recordOf(info)]);
  expect(unknown).toMatchObject({ code: 2, stderr: expect.stringContaining('these are: gan-v1') });
  expect(mistyped).toMatchObject({ code: 2, stderr: expect.stringContaining("not a server's data directory") });
});

describe('the webhook', () => {
  async function call(url, timeoutMs = 60_000) {
    const events = [];
    await callWebhook(
      new URL(url),
      { event: 'quarantine', text: 'a test said so' },
      {
        onEvent: (event) => events.push(event),
        signal: new AbortController().signal,
        timing: { timeoutMs, retryAfterMs: [1, 1] },
      },
    );
    expect(JSON.stringify(events)).not.toMatch(/secret|127\.0/);
    return events.map(({ message }) => message).join();
  }

  test.each([
    [[503, 429, 200], 'was told'],
    [[500, 500, 500], 'attempt 3 ended with 500'],
    [[404], 'attempt 1 ended with 404'],
    [[307], 'attempt 1 ended with 307'],
  ])('answered with %j, %s', async (statuses, outcome) => {
    const { calls, url } = await webhookServer(statuses);
    expect(await call(url)).toContain(outcome);
    expect(calls).toHaveLength(statuses.length);
  });

  test('survives a reply that goes wrong after its status', async () => {
    const { server, url } = await webhookServer([]);
    const reply = 'HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\nno chunk\r\n';
    server.on('request', (request) => request.socket.write(reply));
    expect(await call(url)).toContain('was told');
  });

  test('gives up on a server that never answers, or hangs up', async () => {
    const { server, url } = await webhookServer([]);
    server.removeAllListeners('request');
    expect(await call(url, 50)).toContain('attempt 3 ended with ETIMEDOUT');
    server.on('request', (request) => request.socket.destroy());
    expect(await call(url)).toContain('attempt 3 ended with ECONNRESET');
  });
});
