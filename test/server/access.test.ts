import { copyFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { decodeText } from '../../src/files/text.ts';
import { ROUTES } from '../../src/server/http/routes.ts';
import { makeCertificate } from '../support/certificates.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { TOKEN } from '../support/servers.ts';
import { begun, connect, joined, outcomeOf, PATIENCE, PROTOCOLS, send, serverForTest, toArray } from './clients.ts';

const OTHER_TOKEN = 'other-token-0123456789abcdef';
const [certificate, renewed] = [makeCertificate(), makeCertificate()];

function fileOf(contents) {
  const path = join(scratchFolder(), 'secret');
  writeFileSync(path, contents);
  return path;
}

const everyCall = (client) => [
  () => client.bytes({ count: 1 }),
  () => joined(client.stream({ count: 1 })),
  client.models,
  client.health,
  client.audits,
  () => client.audit('any'),
  () => toArray(client.selfTest()),
];

async function expectRefused(client, code) {
  for (const call of everyCall(client)) await expect(call()).rejects.toMatchObject({ code });
}

describe.each(PROTOCOLS)('over %s', (protocol) => {
  const works = async (server, options) =>
    expect((await connect(protocol, server, options).bytes({ count: 8 })).data).toHaveLength(8);

  test('each token works, and without one only the probe does', async () => {
    const server = await serverForTest({ tokens: [TOKEN], tokenFile: fileOf(OTHER_TOKEN) });
    for (const token of [TOKEN, OTHER_TOKEN]) await works(server, { token, host: 'random.example' });
    for (const token of [undefined, TOKEN.slice(0, -1), `${TOKEN}0`, TOKEN.toUpperCase()]) {
      await expectRefused(connect(protocol, server, { token }), 'UNAUTHENTICATED');
    }
    expect(await connect(protocol, server).isReady()).toBe(true);
  });

  test('tokens rotate without a restart, and only the streams of a revoked one end', async () => {
    const tokenFile = fileOf(`${TOKEN}\nkept-token-0123456789`);
    const server = await serverForTest({ tokenFile });
    const [revoked, kept] = await Promise.all(
      [TOKEN, 'kept-token-0123456789'].map((token) =>
        begun(connect(protocol, server, { token }).stream(token === TOKEN ? {} : { count: 2 ** 25 })),
      ),
    );
    await works(server, { token: TOKEN });
    writeFileSync(tokenFile, `kept-token-0123456789\nslip\n${OTHER_TOKEN}\n`);
    await vi.waitUntil(() => server.log().includes('reloaded the tokens'), PATIENCE);
    await expect(works(server, { token: TOKEN })).rejects.toMatchObject({ code: 'UNAUTHENTICATED' });
    await works(server, { token: OTHER_TOKEN });
    expect(await outcomeOf(revoked)).toBe(protocol === 'http' ? 'CUT' : 'UNAUTHENTICATED');
    expect(await outcomeOf(kept)).toBe('OK');
    expect(server.log()).toContain('has no token on line 2');
  });

  test('TLS is verified, refuses clear text, and is renewed without a restart', async () => {
    const [tlsCert, tlsKey] = [certificate.tlsCert, certificate.tlsKey].map((path) => fileOf(readFileSync(path)));
    const server = await serverForTest({ tlsCert, tlsKey });
    expect(server[`${protocol}Url`]).toMatch(`${protocol}s://`);
    await expect(works(server, { ca: renewed.ca })).rejects.toThrow();
    await expect(works({ ...server, httpUrl: server.httpUrl.replace('https', 'http') })).rejects.toThrow();

    copyFileSync(renewed.tlsCert, tlsCert);
    await vi.waitUntil(() => server.log().includes('the key of another certificate'), PATIENCE);
    await works(server, { ca: certificate.ca });
    copyFileSync(renewed.tlsKey, tlsKey);
    await vi.waitFor(() => works(server, { ca: renewed.ca }), PATIENCE);
  });

  test('with a token and TLS, it listens on every address', async () => {
    const server = await serverForTest({ host: '0.0.0.0', tokens: [TOKEN], ...certificate });
    const url = server[`${protocol}Url`];
    expect(url).toMatch(`${protocol}s://0.0.0.0:`);
    const byLoopback = { [`${protocol}Url`]: url.replace('0.0.0.0', '127.0.0.1') };
    await works(byLoopback, { token: TOKEN, ca: certificate.ca });
    await expectRefused(connect(protocol, byLoopback, { ca: certificate.ca }), 'UNAUTHENTICATED');
  });

  test('without tokens, only loopback names are answered', async () => {
    const server = await serverForTest();
    for (const host of ['localhost', 'LOCALHOST:9', '127.0.0.1:8080', '[::1]:1']) await works(server, { host });
    for (const host of ['rebound.example', 'localhost.rebound.example', '127.0.0.1.rebound.example:80', '0.0.0.0']) {
      await expectRefused(connect(protocol, server, { host }), 'PERMISSION_DENIED');
    }
  });
});

test('every route but the probes needs a token, and only those that read take it as a password', async () => {
  const { httpUrl } = await serverForTest({ tokens: [TOKEN] });
  const statusOf = async (path, options) => (await send(httpUrl + path, options)).resume().statusCode;
  const refused = async (options) => {
    const paths = [];
    for (const { path, methods } of Object.values(ROUTES)) {
      if ((await statusOf(path, { method: methods.at(-1), ...options })) === 401) paths.push(path);
    }
    return paths;
  };
  const all = Object.values(ROUTES).map(({ path }) => path);
  expect(await refused({})).toEqual(all.filter((path) => !['/healthz', '/readyz'].includes(path)));
  expect(await refused({ auth: `anyone:${TOKEN}` })).toEqual(['/v1/bytes', '/v1/stream', '/v1/draws', '/v1/self-test']);
  expect(await statusOf('/', { auth: `${TOKEN}:wrong` })).toBe(401);
  expect(await statusOf(`/?token=${TOKEN}`)).toBe(401);
  expect(await statusOf('/v1/models', { headers: { authorization: `bearer ${TOKEN}` } })).toBe(200);
  expect((await send(`${httpUrl}/v1/models`)).headers['www-authenticate']).toMatch(/^Bearer /);
  expect((await send(httpUrl)).headers['www-authenticate']).toMatch(/^Basic /);
});

test.skipIf(lacksProgram('grpcurl'))('reflection needs a token', async () => {
  const { grpcUrl } = await serverForTest({ tokens: [TOKEN], ...certificate });
  const list = (...flags) => run('grpcurl', ['-cacert', certificate.caFile, ...flags, new URL(grpcUrl).host, 'list']);
  expect((await list()).stderr).toContain('Unauthenticated');
  expect((await list('-H', `authorization: Bearer ${TOKEN}`)).stdout).toContain('neurand.v1.RandomService');
});

test.each([
  ['comments, blanks and CRLF', `\uFEFF# for the app\r\n\r\n  ${TOKEN}  # since May\r\n`],
  ['commas', `${OTHER_TOKEN}, ${TOKEN}`],
  ['UTF-16', Buffer.from(`\uFEFF${TOKEN}\r\n`, 'utf16le')],
])('a token file may have %s', async (_kind, contents) => {
  const server = await serverForTest({ tokenFile: fileOf(contents) });
  expect(await connect('http', server, { token: TOKEN }).models()).toHaveLength(1);
});

test.each([
  ['blank lines, BOMs and CRLF', (pems) => pems.map((pem) => `\r\n\uFEFF${pem.replaceAll('\n', '\r\n\r\n')}`).join('')],
  ['no line break between their parts', (pems) => pems.map((pem) => pem.trim()).join('')],
  ['indents', (pems) => pems.join('').replace(/^/gm, '  ')],
  ['UTF-16', (pems) => Buffer.from(`\uFEFF${pems.join('')}`, 'utf16le')],
])('PEM files may have %s, for the server and for the SDK', async (_kind, save) => {
  const [leaf, key] = [certificate.tlsCert, certificate.tlsKey].map((path) => readFileSync(path, 'utf8'));
  const server = await serverForTest({ tlsCert: fileOf(save([leaf, certificate.ca])), tlsKey: fileOf(save([key])) });
  // A client that does not trust the authority can have its certificate only from the server.
  const { socket } = await send(`${server.httpUrl}/v1/stream`, { rejectUnauthorized: false });
  expect(socket.getPeerCertificate(true).issuerCertificate.subject.CN).toBe('test-authority');
  const client = createClient({ url: server.httpUrl, ca: decodeText(Buffer.from(save([leaf, certificate.ca]))) });
  onTestFinished(client.close);
  expect(await client.models()).toHaveLength(1);
});

test('a token file that goes missing keeps its tokens, and one that is emptied shuts everyone out', async () => {
  const tokenFile = fileOf(TOKEN);
  const server = await serverForTest({ tokenFile });
  rmSync(tokenFile);
  await vi.waitUntil(() => server.log().includes('can no longer be read'), PATIENCE);
  expect(await connect('http', server, { token: TOKEN }).models()).toHaveLength(1);
  writeFileSync(tokenFile, '');
  await vi.waitUntil(() => server.log().includes('holds no token'), PATIENCE);
  for (const token of [TOKEN, undefined]) await expectRefused(connect('http', server, { token }), 'UNAUTHENTICATED');
});

test.each([
  [() => ({ host: '0.0.0.0' }), /needs a token .* and TLS/],
  [() => ({ host: '::', tokens: [TOKEN] }), /needs TLS/],
  [() => ({ host: '0.0.0.0', ...certificate }), /needs a token [^)]*\)$/],
  [() => ({ behindTlsProxy: true }), /needs a token [^)]*\)$/],
  [() => ({ host: '' }), /^host/],
  [() => ({ tokens: [] }), /NEURAND_TOKENS is empty/],
  [() => ({ tokens: ['secret'] }), /16 to/],
  [() => ({ tokenFile: fileOf('# none yet\n') }), /holds no token/],
  [() => ({ tokenFile: fileOf(`${TOKEN}\nsecret`) }), /line 2/],
  [() => ({ tokenFile: 'secret-given-in-place-of-a-path' }), /--token-file cannot be read \(ENOENT\)/],
  [() => ({ tlsCert: certificate.tlsCert }), /given together/],
  [() => ({ ...certificate, tlsCert: certificate.tlsKey }), /--tls-cert holds no PEM certificate/],
  [() => ({ ...certificate, tlsKey: certificate.tlsCert }), /--tls-key holds no unencrypted PEM key/],
  [() => ({ ...certificate, tlsKey: renewed.tlsKey }), /key of another certificate/],
  [() => ({ ...certificate, tlsCert: fileOf(certificate.ca + readFileSync(certificate.tlsCert)) }), /comes first/],
  [() => makeCertificate({ isExpired: true }), /expired on Jan {2}2 00:00:00 2020/],
  [() => ({ allowOrigin: ['*'] }), /allowed origin/],
  [() => ({ allowOrigin: ['null'] }), /allowed origin/],
  [() => ({ allowOrigin: ['https://app.example/page'] }), /allowed origin/],
  [() => ({ fallback: ['gan-v9'] }), /^fallback/],
])('bad settings %# are refused with %s', async (settings, pattern) => {
  const error = await serverForTest(settings()).catch((thrown) => thrown);
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENT', message: expect.stringMatching(pattern) });
  expect(error.message).not.toMatch(/secret|\n/);
});
