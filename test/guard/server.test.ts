// The guard as users meet it: through `neurand serve`, the SDK and the command line.
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { neurand, run, scratchFolder } from '../support/cli.ts';
import { listen, serveProcess } from '../support/servers.ts';
import { cutOfGan, until, withLateFault } from './support.ts';

const QUARANTINED = { code: 'QUARANTINED' };

function connect({ grpcUrl }) {
  const client = createClient({ url: grpcUrl });
  onTestFinished(() => client.close());
  return client;
}

/** Reads for as long as the stream lasts. The quota keeps that cheap. */
async function drainStream(client, options) {
  for await (const _chunk of client.stream(options));
}

test('a predictable model is quarantined at the default CPU share, for good, until it is lifted', async () => {
  const dataDir = scratchFolder();
  const args = ['--model', `${cutOfGan('weak', 2).folder},gan-v1`, '--data-dir', dataDir, '--byte-quota', '1MiB'];
  const first = await serveProcess(args, { NEURAND_GUARD_CPU: undefined });
  const client = connect(first);
  await expect(drainStream(client, { model: 'weak' })).rejects.toMatchObject(QUARANTINED);
  expect(first.log()).toContain('broke it, and again on fresh data');
  expect(await client.randomBytes(8)).toHaveLength(8);
  await until(async () => (await neurand(['quarantine', '--data-dir', dataDir])).stdout.startsWith('weak '));

  const worker = (await run('pgrep', ['-P', `${first.child.pid}`])).stdout.trim();
  expect(worker).toMatch(/^\d+$/);
  first.child.kill('SIGKILL');
  await once(first.child, 'exit');
  await until(async () => !/^[^Z]/.test((await run('ps', ['-o', 'stat=', worker])).stdout));

  const restarted = connect(await serveProcess(args));
  await expect(restarted.randomBytes(8, { seed: 1 })).rejects.toMatchObject(QUARANTINED);
  expect(await neurand(['quarantine', 'lift', 'weak', '--data-dir', dataDir])).toMatchObject({ code: 0 });
  await until(async () => (await restarted.health()).status === 'healthy');
  expect(await restarted.randomBytes(8, { seed: 1 })).toHaveLength(8);
});

test('a fault that begins after a healthy run, and that no known answer shows, ends the open streams', async () => {
  const { model, fault } = withLateFault(loadModel(), cutOfGan('weak', 2));
  const server = await listen([model], { guardCpu: 1, byteQuota: 2 ** 20 });
  onTestFinished(server.close);
  const client = connect(server);
  const ended = expect(drainStream(client)).rejects.toMatchObject(QUARANTINED);
  // The cheap attackers have bet on the healthy model by then.
  await until(async () => (await client.health()).models[0].samplesAttacked >= 6 * 2 ** 17);
  expect(await client.health()).toMatchObject({ status: 'healthy' });
  fault.isOn = true;
  await ended;
  expect(server.log()).toContain('broke it');
});

test('neurand audit --data-dir quarantines a failing model under a running server', async () => {
  const weak = cutOfGan('weak', 2);
  const server = await listen([weak]);
  onTestFinished(server.close);
  const light = ['--size', '256KiB', '--only', 'predictors', '--predictor', 'correlation', '--effort', 'quick'];
  const audit = await neurand(['audit', '--model', weak.folder, '--data-dir', server.dataDir, ...light]);
  expect(audit).toMatchObject({ code: 1, stderr: expect.stringContaining('model weak is quarantined') });
  const client = connect(server);
  await until(async () => (await client.health()).status === 'unavailable');
  expect((await client.audits()).map(({ trigger }) => trigger)).toEqual(['confirmation', 'command']);
});
