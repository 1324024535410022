// There is no cluster here. Each container's own command, environment, secrets and probes are run on loopback.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, request } from 'undici';
import { expect, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { createClient } from '../../sdk/index.ts';
import { VERSION } from '../../src/files/version.ts';
import { loadModel } from '../../src/generator/model.ts';
import { foldersOf } from '../../src/guard/data-dir.ts';
import { writeQuarantine } from '../../src/guard/quarantine/files.ts';
import { DEFAULTS } from '../../src/server/settings.ts';
import { background, freePort, until } from '../support/background.ts';
import { makeCertificate } from '../support/certificates.ts';
import { cliPath, projectRoot, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { TOKEN } from '../support/servers.ts';

const read = (path) => readFileSync(join(projectRoot, 'deploy', path), 'utf8');
const kustomization = parse(read('kubernetes/kustomization.yaml'));
const objects = kustomization.resources.flatMap((file) =>
  parseAllDocuments(read(`kubernetes/${file}`)).map((document) => document.toJS()),
);
const specOf = (kind, name) => objects.find((object) => object.kind === kind && object.metadata.name === name).spec;
const imageEnvironment = Object.fromEntries(
  /^ENV (.*)/m
    .exec(read('Dockerfile'))[1]
    .split(' ')
    .map((pair) => pair.split('=')),
);

/** Volumes become scratch folders, and `hosts` stands in for the cluster's names. */
function startPod({ containers: [container], volumes = [] }, { secrets, hosts = {}, moreArgs = [], moreEnv }) {
  const root = scratchFolder();
  const standIns = { ...hosts };
  for (const { name, mountPath } of container.volumeMounts ?? []) {
    standIns[mountPath] = join(root, name);
    mkdirSync(standIns[mountPath]);
    const files = secrets[volumes.find((volume) => volume.name === name)?.secret.secretName] ?? {};
    for (const [file, content] of Object.entries(files)) writeFileSync(join(root, name, file), content);
  }
  const localize = (text) => Object.entries(standIns).reduce((result, [from, to]) => result.replace(from, to), text);
  const variables = container.env.map(({ name, value, valueFrom }) => {
    const secret = valueFrom?.secretKeyRef;
    return [name, value ?? (secret ? secrets[secret.name][secret.key] : 'a-field-of-the-pod')];
  });
  const env = Object.fromEntries(
    [...Object.entries(imageEnvironment), ...variables].map(([name, value]) => [name, localize(value)]),
  );
  const args = container.args.map((arg) => localize(arg).replace(/\$\((\w+)\)/, (_, name) => env[name]));
  const [program, ...first] = container.command ?? [process.execPath, cliPath];
  const options = { cwd: root, env: { PATH: process.env.PATH, ...env, ...moreEnv } };
  return { ...background(program, [...first, ...args, ...moreArgs], options), env, root };
}

test('the manifests name this version, and each service reaches a port of its pods', () => {
  expect(kustomization.images).toMatchObject([{ name: 'neurand', newTag: VERSION }]);
  const templates = objects.flatMap(({ spec }) => spec.template ?? []);
  for (const { spec } of objects.filter(({ kind }) => kind === 'Service')) {
    const { containers } = templates.find(
      ({ metadata }) => `${Object.entries(metadata.labels)}` === `${Object.entries(spec.selector)}`,
    ).spec;
    expect(spec.ports.map(({ targetPort }) => targetPort)).toEqual(containers[0].ports.map(({ name }) => name));
  }
});

test.skipIf(lacksProgram('openssl'))(
  'a replica passes its probes even with a quarantine, wants its token, and drains in time',
  async () => {
    const pod = specOf('StatefulSet', 'neurand').template.spec;
    const [{ ports, startupProbe, livenessProbe, readinessProbe }] = pod.containers;
    expect(ports.map(({ containerPort }) => containerPort)).toEqual([DEFAULTS.httpPort, DEFAULTS.grpcPort]);
    const { tlsCert, tlsKey, ca } = makeCertificate();
    const secrets = {
      'neurand-tokens': { tokens: `${TOKEN}\n` },
      'neurand-tls': { 'tls.crt': readFileSync(tlsCert), 'tls.key': readFileSync(tlsKey) },
    };
    const moreEnv = {
      NEURAND_HOST: '127.0.0.1',
      NEURAND_HTTP_PORT: 0,
      NEURAND_GRPC_PORT: 0,
      NEURAND_AUDIT_CRON: 'off',
    };
    const server = startPod(pod, { secrets, moreEnv });
    await server.prints('Serving ');
    const [, https, grpc] = /^Serving .* at https:\/\/(\S+) and grpcs:\/\/(\S+)/m.exec(server.log());
    expect(server.env.NEURAND_DATA_DIR).toBe(join(server.root, 'data'));

    const dispatcher = new Agent({ connect: { ca } });
    async function probe({ httpGet: { scheme, port, path } }) {
      const { statusCode, body } = await request(`${scheme}://${{ https, grpc }[port]}${path}`, { dispatcher });
      await body.dump();
      return statusCode;
    }
    for (const each of [startupProbe, livenessProbe, readinessProbe]) expect(await probe(each)).toBe(200);
    expect(await probe({ httpGet: { ...livenessProbe.httpGet, path: '/v1/bytes?count=8' } })).toBe(401);

    // A rollout waits for each new pod to be ready, and the pod finds its quarantine again on its volume.
    const held = { model: loadModel().info, since: new Date().toISOString(), reason: 'a test said so' };
    writeQuarantine(foldersOf(server.env.NEURAND_DATA_DIR).quarantine, held);
    await server.prints('is quarantined');
    expect(await probe(readinessProbe)).toBe(200);

    server.kill('SIGTERM');
    await until(async () => (await probe(readinessProbe)) === 503);
    expect(await probe(livenessProbe)).toBe(200);
    const client = createClient({ url: `grpcs://${grpc}`, token: TOKEN, ca });
    expect(await client.randomBytes(8)).toHaveLength(8);
    client.close();
    expect(await server.exit).toBe(0);
    const { NEURAND_DRAIN_DELAY: delay, NEURAND_DRAIN_TIMEOUT: timeout } = server.env;
    expect(pod.terminationGracePeriodSeconds).toBeGreaterThan(Number(delay) + Number(timeout) + 2);
  },
);

test.skipIf(lacksProgram('redis-server'))("the audit job runs on the manifests' Redis and worker", async () => {
  const port = await freePort();
  const cluster = {
    secrets: { 'neurand-queue': { password: 'a+b/c=' } },
    hosts: { [`neurand-redis:${specOf('Service', 'neurand-redis').ports[0].port}`]: `127.0.0.1:${port}` },
  };
  const podOf = (name) => specOf('Deployment', name).template.spec;
  const redis = startPod(podOf('neurand-redis'), { ...cluster, moreArgs: ['--bind', '127.0.0.1', '--port', port] });
  await redis.prints('Ready to accept connections');
  await startPod(podOf('neurand-worker'), cluster).prints('working for');
  const moreArgs = ['--size', '1MB', '--only', 'sp800-22'];
  const job = startPod(specOf('CronJob', 'neurand-audit').jobTemplate.spec.template.spec, { ...cluster, moreArgs });
  expect(await job.exit, job.log()).toBe(0);
});
