import { cpSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { createQueueRunner } from '../../src/audit/index.ts';
import { VERSION } from '../../src/files/version.ts';
import { freePort, until } from '../support/background.ts';
import { makeCertificate } from '../support/certificates.ts';
import { neurand, projectRoot, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { openRunner, queueKey, startRedis, startWorker } from './support.ts';

const PASSWORD = 'hunter2/@#%';
const EMPTY_TASK = { stage: 'counts', input: null };
const withPassword = (url, password) => url.replace('//', `//:${encodeURIComponent(password)}@`);

/** The command line of a copy of this package that differs in its version. */
function otherRelease(version) {
  const folder = scratchFolder();
  const manifest = JSON.parse(readFileSync(join(projectRoot, 'package.json'), 'utf8'));
  writeFileSync(join(folder, 'package.json'), JSON.stringify({ ...manifest, version }));
  symlinkSync(join(projectRoot, 'node_modules'), join(folder, 'node_modules'));
  cpSync(join(projectRoot, 'dist'), join(folder, 'dist'), { recursive: true });
  return join(folder, 'dist/src/cli/main.js');
}

test.each([
  'hunter2',
  'http://:hunter2@127.0.0.1',
  'redis://:hunter2/x@127.0.0.1',
  'redis://user:1#hunter2@127.0.0.1',
  'redis://user:1/hunter2@127.0.0.1',
  'redis://:hunter2%@127.0.0.1',
  'redis://127.0.0.1?password=hunter2',
])('%s is refused without being quoted', async (url) => {
  const error = await openRunner(url).catch((thrown) => thrown);
  expect(error.message).toMatch(/^the queue must be redis:/);
  expect(inspect(error)).not.toContain('hunter2');
});

test('an unreachable Redis is one line, from a worker and from an audit', async () => {
  const address = `127.0.0.1:${await freePort()}`;
  const queue = ['--queue', withPassword(`redis://${address}`, PASSWORD)];
  const stderr = `neurand: Redis at ${address} cannot be used: connect ECONNREFUSED ${address}\n`;
  expect(await neurand(['worker', ...queue])).toMatchObject({ code: 2, stderr });
  expect(await neurand(['audit', '--model', 'gan-v1', ...queue])).toMatchObject({ code: 2, stderr });
});

describe.skipIf(lacksProgram('redis-server'))('the queue', () => {
  test('takes a password from the URL or the environment, and never shows it', async () => {
    const redis = await startRedis({ password: PASSWORD });
    await expect(openRunner(redis.url)).rejects.toThrow(/cannot be used: NOAUTH/);
    const wrong = await openRunner(withPassword(redis.url, 'hunter2')).catch((error) => error);
    expect(wrong.message).toMatch(/cannot be used: WRONGPASS/);
    const url = withPassword(redis.url, PASSWORD);
    await expect(openRunner(`${url}/99`)).rejects.toThrow(/DB index is out of range/);

    const worker = await startWorker(redis.url, { env: { NEURAND_QUEUE_PASSWORD: PASSWORD } });
    await expect((await openRunner(url)).run(EMPTY_TASK)).resolves.toBeUndefined();
    expect(inspect(wrong) + worker.log()).not.toContain('hunter2');
  });

  test('hides a password that Redis itself quotes', async () => {
    const { url } = await startRedis({ flags: ['--rename-command', 'AUTH', ''] });
    await expect(openRunner(withPassword(url, PASSWORD))).rejects.toThrow(/unknown command .*'\*\*\*'/);
  });

  test.skipIf(lacksProgram('openssl'))('verifies the certificate of a rediss:// server', async () => {
    const [{ tlsCert, tlsKey, caFile }, port] = await Promise.all([makeCertificate(), freePort()]);
    const flags = [
      '--tls-port',
      port,
      '--tls-cert-file',
      tlsCert,
      '--tls-key-file',
      tlsKey,
      '--tls-auth-clients',
      'no',
    ];
    const redis = await startRedis({ flags });
    const url = `rediss://127.0.0.1:${port}`;
    await expect(openRunner(url)).rejects.toThrow(/cannot be used: unable to verify/);
    await startWorker(url, { env: { NODE_EXTRA_CA_CERTS: caFile } });
    await expect((await openRunner(redis.url)).run(EMPTY_TASK)).resolves.toBeUndefined();
  });

  test("names the lack of a worker, and gives no task to another version's", async () => {
    const redis = await startRedis();
    const noWorker = `has no worker of neurand ${VERSION}`;
    await expect(openRunner(redis.url)).rejects.toThrow(`${noWorker}: start one with \`neurand worker\``);
    await startWorker(redis.url, { cli: otherRelease('0.0.1') });
    await expect(openRunner(redis.url)).rejects.toThrow(`${noWorker}: its workers run 0.0.1`);

    const last = await startWorker(redis.url);
    const runner = await openRunner(redis.url);
    last.kill('SIGKILL');
    await last.exit;
    await expect(runner.run(EMPTY_TASK)).rejects.toThrow(`${noWorker}: its workers run 0.0.1`);
  });

  test.each(['SIGKILL', 'SIGSTOP'])('ends audits and workers when Redis gets %s', async (signal) => {
    const redis = await startRedis({ password: PASSWORD });
    const url = withPassword(redis.url, PASSWORD);
    const worker = await startWorker(url);
    const runner = await openRunner(url);
    redis.kill(signal);
    const message = `Redis at 127.0.0.1:${redis.port} has been out of service for 2 s`;
    await expect(runner.run(EMPTY_TASK)).rejects.toThrow(message);
    expect(await worker.exit).toBe(2);
    expect(worker.log()).toContain(`neurand: ${message}`);
    expect(worker.log()).not.toContain('hunter2');
  });

  test('passes on the error of a task, and of a Redis that is full', async () => {
    const redis = await startRedis({ flags: ['--maxmemory', '8mb'] });
    await startWorker(redis.url);
    const runner = await openRunner(redis.url);
    await expect(runner.run({ stage: 'predictors', input: { name: 'psychic', progressChannel: '' } })).rejects.toThrow(
      /^worker .*psychic/,
    );
    await expect(runner.run(EMPTY_TASK)).resolves.toBeUndefined();
    await expect(runner.run({ stage: 'counts', input: new Uint8Array(2 ** 24) })).rejects.toThrow(/refused .* OOM/);
  });

  test('gives up on a task that has taken three workers with it', async () => {
    const redis = await startRedis();
    const worker = await startWorker(redis.url);
    const runner = await openRunner(redis.url);
    worker.kill('SIGSTOP');
    const refused = expect(runner.run(EMPTY_TASK)).rejects.toThrow(/3 workers died on one counts task/);
    const jobId = await until(() => redis.client.lindex(queueKey('wait'), 0));
    // The count that BullMQ keeps, as it stands after three kills.
    await redis.client.hset(queueKey(jobId), 'stc', 3);
    worker.kill('SIGCONT');
    await refused;
  });
});

test('a misspelt option is refused before the address is read', async () => {
  await expect(createQueueRunner('no address', { lease: 5000 })).rejects.toThrow('one of leaseMs, got "lease"');
});
