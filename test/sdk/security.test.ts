import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer as createTcpServer } from 'node:net';
import { join } from 'node:path';
import { createServer as createTlsServer } from 'node:tls';
import { inspect } from 'node:util';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createClient } from '../../sdk/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { makeCertificate } from '../support/certificates.ts';
import { neurand, run, scratchFolder } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { listen, TOKEN } from '../support/servers.ts';
import { fakeProxy, listenOnLoopback, refuse } from './fake-servers.ts';
import { connect, everyPath, expectFailure, SCHEMES } from './support.ts';

async function secureServer() {
  const { tlsCert, tlsKey, ca, caFile } = makeCertificate();
  const server = await listen([loadModel()], { tokens: [TOKEN], tlsCert, tlsKey });
  onTestFinished(server.close);
  return { ...server, ca, caFile };
}

describe.each(SCHEMES)('over %s', (scheme) => {
  describe.skipIf(lacksProgram('openssl'))('with TLS', () => {
    test('the right token and authority are served, and a wrong token is not', async () => {
      const { ca, [`${scheme}Url`]: url } = await secureServer();
      for (const address of [url, url.replace('127.0.0.1', 'localhost')]) {
        const client = connect(address, { token: `\uFEFF${TOKEN}\r\n`, ca: Buffer.from(ca) });
        for (const call of everyPath(client)) expect(await call()).toHaveLength(100);
      }
      for (const token of [undefined, `${TOKEN}x`]) {
        const client = connect(url, { token, ca });
        for (const call of [...everyPath(client), client.health]) await expectFailure(call(), 'UNAUTHENTICATED');
      }
    });

    test.each([
      ['is for another host', { names: ['other.invalid'] }, true, /does not match/],
      ['has expired', { isExpired: true }, true, /expired/],
      ['is from an unknown authority', {}, false, /unable to verify/],
    ])('a certificate that %s is refused once, and nothing is sent', async (_fault, kind, isKnown, pattern) => {
      vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
      const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
      onTestFinished(() => {
        vi.unstubAllEnvs();
        warn.mockRestore();
      });
      const { tlsCert, tlsKey, ca } = makeCertificate(kind);
      const [onConnection, onData] = [vi.fn(), vi.fn()];
      const server = createTlsServer({ cert: readFileSync(tlsCert), key: readFileSync(tlsKey) }, (socket) =>
        socket.on('data', onData).on('error', () => {}),
      );
      const url = await listenOnLoopback(server.on('connection', onConnection), `${scheme}s`);
      const client = connect(url, { token: TOKEN, ca: isKnown ? ca : undefined });
      await expectFailure(client.randomBytes(8), 'UNTRUSTED_CERTIFICATE', pattern);
      expect(onConnection).toHaveBeenCalledOnce();
      expect(onData).not.toHaveBeenCalled();
    });
  });

  test('a port without TLS is named as such', async () => {
    const plain = createTcpServer((socket) => socket.on('error', () => {}).write('HTTP/1.1 400 Bad Request\r\n\r\n'));
    await expectFailure(connect(await listenOnLoopback(plain, `${scheme}s`)).health(), 'BAD_REPLY', /serve TLS/);
  });

  test.each([`${scheme}s`, scheme])('close drops a stalled handshake of %s', async (stalled) => {
    // With timers stopped, the connect timeout cannot be what closes it.
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const mute = createTcpServer();
    const client = connect(await listenOnLoopback(mute, stalled));
    const failure = expectFailure(client.randomBytes(8), 'CANCELLED');
    const [socket] = await once(mute, 'connection');
    await once(socket, 'data');
    const closed = new Promise((resolve) => socket.on('error', () => {}).on('close', resolve));
    client.close();
    await Promise.all([failure, closed]);
  });

  test('a stalled handshake is given up after 5 seconds', async () => {
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
    onTestFinished(() => vi.useRealTimers());
    const mute = createTcpServer();
    const client = connect(await listenOnLoopback(mute, `${scheme}s`), { retryForMs: 0 });
    const failure = expectFailure(client.health(), 'UNAVAILABLE', /no connection in 5000 ms/);
    const [socket] = await once(mute, 'connection');
    await once(
      socket.on('error', () => {}),
      'data',
    );
    vi.advanceTimersByTime(5000);
    await failure;
  });

  test('a connection that is never accepted does not keep the process alive after close', async () => {
    // The listener's thread never takes a connection, so once its backlog is full the next one hangs.
    const script = `
      import { once } from 'node:events';
      import { connect } from 'node:net';
      import { Worker } from 'node:worker_threads';
      import { createClient } from 'neurand/sdk';
      const listener = new Worker(\`
        const server = require('node:net').createServer().listen({ port: 0, host: '127.0.0.1', backlog: 1 }, () => {
          require('node:worker_threads').parentPort.postMessage(server.address().port);
          Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
        });\`, { eval: true, execArgv: [] });
      const [port] = await once(listener, 'message');
      listener.unref();
      for (const _ of [1, 2]) await once(connect(port, '127.0.0.1').unref().on('error', () => {}), 'connect');
      const isConnecting = () => process.getActiveResourcesInfo().includes('ConnectWrap');
      const tick = () => new Promise((resolve) => setTimeout(resolve, 20));
      const client = createClient({ url: '${scheme}://127.0.0.1:' + port });
      const call = client.health().catch(({ code }) => code);
      do await tick();
      while (!isConnecting());
      client.close();
      await tick();
      await tick();
      console.log(await call, isConnecting());`;
    const result = await run(process.execPath, ['--input-type=module', '-e', script], { timeout: 60_000 });
    expect(result).toMatchObject({ code: 0, stdout: 'CANCELLED false\n', stderr: '' });
  });

  test('a redirect is not followed', async () => {
    const elsewhere = await fakeProxy('http', (response) => response.end());
    const moved = await fakeProxy(scheme, (response) => response.writeHead(307, { location: elsewhere.url }).end());
    await expectFailure(connect(moved.url, { token: TOKEN }).randomBytes(8), 'BAD_REPLY', /redirect|307/);
    expect(elsewhere.calls).toEqual([]);
  });

  test('a token that a server echoes stays out of the error', async () => {
    const echo = await fakeProxy(scheme, (response, { headers: { authorization } }) =>
      refuse(response, 'UNAUTHENTICATED', `who is\u001b[2J ${authorization}?`, { echoed: authorization }),
    );
    const error = await expectFailure(connect(echo.url, { token: TOKEN }).health(), 'UNAUTHENTICATED');
    expect(error.message).toContain('who is [2J Bearer [token]?');
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(TOKEN);
  });

  // A client connects on its first call, and these make none.
  test('a token goes in clear only to loopback, unless the caller allows it', () => {
    for (const host of ['localhost', 'LOCALHOST', '127.0.0.1', '127.9.9.9', '[::1]']) {
      expect(() => createClient({ url: `${scheme}://${host}`, token: TOKEN })).not.toThrow();
    }
    for (const host of ['a.invalid', '127.0.0.1.invalid', 'localhost.invalid', '192.0.2.1', '[2001:db8::1]']) {
      const url = [`${scheme}://localhost`, `${scheme}://${host}`];
      expect(() => createClient({ url, token: TOKEN })).toThrow(/in clear/);
      expect(() => createClient({ url, token: TOKEN, allowCleartextToken: 'false' })).toThrow(/in clear/);
      expect(() => createClient({ url, token: TOKEN, allowCleartextToken: true })).not.toThrow();
      expect(() => createClient({ url: `${scheme}s://${host}`, token: TOKEN })).not.toThrow();
    }
  });
});

test.each([
  [{ token: `Bearer ${TOKEN}` }, /^token must be one word of printable ASCII$/],
  [{ token: `${TOKEN}\n${TOKEN}` }, /^token/],
  [{ token: '' }, /^token/],
  [{ ca: '/etc/ca.pem' }, /^ca must be the contents/],
  [{ url: [] }, /^url/],
  [{ weightsSha256: 'abc' }, /^weightsSha256/],
  [{ retryForMs: -1 }, /^retryForMs/],
])('the options %j are refused', (options, pattern) => {
  expect(() => createClient({ url: 'http://localhost', ...options })).toThrow(pattern);
});

test.skipIf(lacksProgram('openssl'))('the command line takes a token from a file or the environment', async () => {
  const { httpUrl, grpcUrl, caFile } = await secureServer();
  const tokenFile = join(scratchFolder(), 'tokens');
  writeFileSync(tokenFile, `\uFEFF# current, then old\r\n${TOKEN}\r\nan-older-token-0123456789\r\n`, 'utf16le');
  const bytes = (args, env = {}) => neurand(['bytes', '8', '--format', 'hex', ...args], { env });
  const served = { code: 0, stdout: expect.stringMatching(/^[\da-f]{16}\n$/), stderr: '' };
  const refused = (pattern) => ({ code: 2, stdout: '', stderr: expect.stringMatching(pattern) });

  expect(await bytes(['--server', grpcUrl, '--ca-file', caFile, '--token-file', tokenFile])).toMatchObject(served);
  expect(await bytes(['--server', httpUrl, '--ca-file', caFile], { NEURAND_TOKEN: TOKEN })).toMatchObject(served);
  expect(await bytes(['--server', `${httpUrl},${grpcUrl}`])).toMatchObject(refused(/^neurand: .*not trusted.*\n$/));
  expect(await bytes(['--server', httpUrl, '--token-file', TOKEN])).toMatchObject(
    refused(/^neurand: the file of --token-file cannot be read \(ENOENT\)\n$/),
  );
  expect(await bytes(['--weights-sha256', 'a'.repeat(64)])).toMatchObject(refused(/given with --server/));
});
