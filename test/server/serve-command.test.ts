import { expect, test } from 'vitest';
import { blankCard, readCard, writeCard } from '../../src/generator/card.ts';
import { loadModel, shippedModelNames } from '../../src/generator/model.ts';
import { makeCertificate } from '../support/certificates.ts';
import { neurand } from '../support/cli.ts';
import { writeModel } from '../support/model-folders.ts';
import { serveEnvironment, serveProcess, serverForFile, TOKEN } from '../support/servers.ts';
import { connect } from './clients.ts';

const taken = await serverForFile();
const takenPort = (protocol) => new URL(taken[`${protocol}Url`]).port;
const { tlsCert, tlsKey, ca } = makeCertificate();
const serve = (args, env) => neurand(['serve', ...args], { env: serveEnvironment(env) });
const ownModel = () => writeModel('mine', loadModel().weights.toReversed());

test.each([
  [['--http-port', takenPort('http')], {}, /cannot serve http on port \d+: .*EADDRINUSE/],
  [['--grpc-port', takenPort('grpc'), '--guard-cpu', '0.01'], {}, /cannot serve grpc on port \d+: .*EADDRINUSE/],
  [['--tls-cert', tlsKey, '--tls-key', tlsKey], {}, /--tls-cert holds no PEM certificate/],
  [['--host', '0.0.0.0'], { NEURAND_TOKENS: TOKEN, NEURAND_BEHIND_TLS_PROXY: 'false' }, /beyond loopback needs TLS/],
  [[], { NEURAND_TOKENS: '' }, /NEURAND_TOKENS is empty/],
  [[], { NEURAND_BYTE_QUOTA: '0' }, /NEURAND_BYTE_QUOTA.*from 1 to/],
  [['--audit-cron', 'nightly'], {}, /cron/],
])('start %# fails with one clear line', async (args, env, pattern) => {
  const { code, stdout, stderr } = await serve(args, env);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr.split('\n')).toEqual([expect.stringMatching(pattern), '']);
});

test('options come from the environment too, and model folders are served', async () => {
  const server = await serveProcess(['--behind-tls-proxy'], {
    NEURAND_MODEL: `${ownModel()},gan-v1`,
    NEURAND_TOKENS: `another-token-0123456789,\n${TOKEN}\n`,
    NEURAND_TLS_CERT: tlsCert,
    NEURAND_TLS_KEY: tlsKey,
  });
  const client = connect('http', server, { token: TOKEN, ca });
  expect((await client.models()).map(({ name }) => name)).toEqual(['mine', 'gan-v1']);
  expect((await client.bytes({ count: 1 })).model).toBe('mine');
});

test('by default every shipped model is served, gan-v1 first, and none has a failed audit', async () => {
  const client = connect('grpc', await serveProcess());
  const names = (await client.models()).map(({ name }) => name);
  expect(names[0]).toBe('gan-v1');
  expect(names.toSorted()).toEqual(shippedModelNames());
  for (const model of names) {
    expect(readCard(loadModel(model)).audit?.verdict).not.toBe('fail');
    expect((await client.bytes({ count: 8, model })).model).toBe(model);
  }
});

test('a model whose card records a failed audit is refused', async () => {
  const folder = ownModel();
  const audit = { verdict: 'fail', bytes: 1, summary: 'predictable' };
  writeCard(folder, { ...blankCard(loadModel(folder).info.weightsSha256), audit });
  expect(await serve(['--model', `gan-v1,${folder}`])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('failed audit'),
  });
});

test('a start loads neither TensorFlow.js nor the libraries of rarely used routes', async () => {
  const { stderr } = await serve(['--grpc-port', takenPort('grpc')], { NODE_DEBUG: 'module,esm' });
  expect(stderr).toContain('@grpc/grpc-js');
  for (const library of ['@tensorflow', '@observablehq', 'prom-client', 'zod']) {
    expect(stderr.includes(`node_modules/${library}`), library).toBe(false);
  }
});
