// The SDK as a bundler resolves it for a browser, in Chromium, against a real server on another origin.
import { createServer } from 'node:http';
import { rolldown } from 'rolldown';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { projectRoot } from '../support/cli.ts';
import { listen, TOKEN } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';
import { fakeProxy, listenOnLoopback, relay } from './fake-servers.ts';

const open = browserForFile();
const gan = loadModel();
const warnings = [];
const bundler = await rolldown({
  cwd: projectRoot,
  input: 'neurand/sdk',
  platform: 'browser',
  onLog: (_level, { message }) => warnings.push(message),
});
const { output } = await bundler.generate({ format: 'iife', name: 'sdk', comments: false });

/** The page has the bundle as `sdk`, and a `client` of `server`. */
async function pageWithClient() {
  const html = `<script src="/sdk.js"></script>`;
  const site = createServer(({ url }, response) =>
    response
      .writeHead(200, { 'content-type': url === '/' ? 'text/html' : 'text/javascript' })
      .end(url === '/' ? html : output[0].code),
  );
  const origin = await listenOnLoopback(site);
  const server = await listen([gan], { tokens: [TOKEN], allowOrigin: [origin] });
  onTestFinished(server.close);
  const { page } = await open(origin);
  await page.evaluate(`
    window.connect = (options) => sdk.createClient({ url: '${server.httpUrl}', token: '${TOKEN}', ...options });
    window.client = connect();
    window.failureOf = (call) => call.then(() => 'no error', (error) => error instanceof sdk.NeurandError && error.code);
  `);
  return { page, server };
}

test('the bundle holds nothing of Node, and no other package', () => {
  expect(warnings).toEqual([]);
  expect(output).toHaveLength(1);
  expect(output[0].imports).toEqual([]);
  expect(
    output[0].moduleIds.filter((id) => !/\/dist\/(sdk|src\/core|src\/wire)\//.test(id) && !id.startsWith('\0')),
  ).toEqual([]);
  // It asks `globalThis` for two things of Node, and does without them.
  expect(output[0].code.replace(/globalThis\.(Buffer\?|process\.getBuiltinModule).*/g, '')).not.toMatch(
    /\bBuffer\b|\bprocess\b|node:|require\(/,
  );
});

describe.skipIf(lacksBrowser())('in Chromium', () => {
  test('seeded bytes equal the embedded ones, through cuts', async () => {
    const { page, server } = await pageWithClient();
    const flaky = await relay('http', () => ({ to: server.httpUrl, cutAfter: 700_000 }));
    const seen = await page.evaluate(async (url) => {
      const chunks = [];
      for await (const chunk of connect({ url }).stream({ seed: 'é', offset: 2n ** 60n, bytes: 3e6 }))
        chunks.push(chunk);
      const digest = await crypto.subtle.digest('SHA-256', await new Blob(chunks).arrayBuffer());
      return [[...new Uint8Array(digest)], await client.uuid({ seedHex: '00ff' })];
    }, flaky.url);
    const expected = (await createGenerator({ seed: 'é', offset: 2n ** 60n })).randomBytes(3e6);
    expect(seen).toEqual([
      [...new Uint8Array(await crypto.subtle.digest('SHA-256', expected))],
      (await createGenerator({ seedHex: '00ff' })).uuid(),
    ]);
    expect(flaky.connections).toBeGreaterThan(4);
  });

  test("unseeded bytes are the server's XORed with getRandomValues", async () => {
    const { page } = await pageWithClient();
    const { mixed, bothFixed, serverAlone } = await page.evaluate(async () => {
      const realFetch = fetch;
      const draw = async (count) => [...(await connect().randomBytes(count))];
      window.fetch = async (url, request) =>
        new Response(new Uint8Array(Number(JSON.parse(request.body).count)).fill(7), await realFetch(url, request));
      const mixed = await draw(70_001);
      crypto.getRandomValues = (pad) => pad.fill(1);
      const bothFixed = await draw(99);
      window.fetch = realFetch;
      return { mixed, bothFixed, serverAlone: await draw(20_000) };
    });
    expect(looksUniform(Buffer.from(mixed))).toBe(true);
    expect(bothFixed).toEqual(Array(99).fill(6));
    expect(looksUniform(Buffer.from(serverAlone))).toBe(true);
  });

  test('evidence, deadlines and refusals work as in Node', async () => {
    const { page, server } = await pageWithClient();
    const elsewhere = await fakeProxy('http', (response) => response.end());
    const moved = await fakeProxy('http', (response, { method }) => {
      const allowed = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'authorization' };
      response.writeHead(method === 'OPTIONS' ? 204 : 307, { ...allowed, location: elsewhere.url }).end();
    });
    const seen = await page.evaluate(async (movedUrl) => {
      const { id } = await client.selfTest();
      const drain = async (chunks) => {
        for await (const _chunk of chunks);
      };
      window.stream = client.stream();
      await stream.next();
      window.ending = () => failureOf(drain(stream));
      return [
        (await client.health()).status,
        (await client.audits())[0].id === (await client.audit(id)).id,
        await failureOf(connect({ token: 'wrong' }).health()),
        await failureOf(connect({ url: movedUrl }).health()),
        await failureOf(drain(client.stream({ timeoutMs: 50 }))),
        await failureOf((async () => connect({ url: 'grpc://localhost' }))()),
      ];
    }, moved.url);
    expect(seen).toEqual(['healthy', true, 'UNAUTHENTICATED', 'BAD_REPLY', 'DEADLINE_EXCEEDED', 'INVALID_ARGUMENT']);
    expect(elsewhere.calls).toEqual([]);
    await server.quarantine('gan-v1');
    expect(await page.evaluate('ending()')).toBe('QUARANTINED');
  });
});
