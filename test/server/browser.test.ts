import { once } from 'node:events';
import { createServer } from 'node:http';
import { describe, expect, onTestFinished, test } from 'vitest';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { TOKEN } from '../support/servers.ts';
import { connect, metric, send, serverForTest, toArray, untilMetric } from './clients.ts';

const open = browserForFile();
const series = (operation, code) => `neurand_requests_total{protocol="http",operation="${operation}",code="${code}"}`;

/** Another origin, which serves `html` at every path. */
async function siteOf(html = () => '') {
  const site = createServer((_request, response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end(html()),
  );
  await once(site.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => site.close().closeAllConnections());
  return `http://localhost:${site.address().port}`;
}

test.each([
  [{}, 200],
  [{ 'sec-fetch-site': 'none' }, 200],
  [{ 'sec-fetch-site': 'same-origin', origin: 'https://proxy.example' }, 200],
  [{ host: 'localhost:1', origin: 'http://localhost:1' }, 200],
  [{ 'sec-fetch-site': 'cross-site', origin: 'https://app.example' }, 200],
  [{ host: 'localhost:1', origin: 'http://localhost:2' }, 403],
  [{ origin: 'https://app.example.other.example' }, 403],
  [{ origin: 'null' }, 403],
  [{ 'sec-fetch-site': 'same-site' }, 403],
  [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, 403],
])('a request for bytes with %j gets %i', async (headers, status) => {
  const { httpUrl } = await serverForTest({ allowOrigin: ['https://APP.example:443/'] });
  const response = await send(`${httpUrl}/v1/bytes?count=1`, { headers });
  expect(response.statusCode).toBe(status);
  const isListed = headers.origin === 'https://app.example';
  expect(response.headers['access-control-allow-origin']).toBe(isListed ? headers.origin : undefined);
});

describe.skipIf(lacksBrowser())('in Chromium', () => {
  test("another origin's images and simple POSTs start nothing, but its link to the status page works", async () => {
    const server = await serverForTest();
    const { httpUrl } = server;
    const html = `<img src="${httpUrl}/v1/stream"><a href="${httpUrl}/">status</a>
      <script>fetch('${httpUrl}/v1/self-test', { method: 'POST', mode: 'no-cors' })</script>`;
    const { page } = await open(await siteOf(() => html));
    for (const operation of ['StreamBytes', 'SelfTest'])
      await untilMetric(server, series(operation, 'PERMISSION_DENIED'), 1);
    expect(await metric(server, 'neurand_bytes_total{model="gan-v1"}')).toBe(0);
    const [response] = await Promise.all([page.waitForResponse(`${httpUrl}/`), page.click('a')]);
    expect(response.status()).toBe(200);
  });

  test('an allowed origin sends a token, and reads our headers on replies and on refusals', async () => {
    const site = await siteOf();
    const { httpUrl } = await serverForTest({ tokens: [TOKEN], allowOrigin: [site], byteQuota: 100 });
    const { page } = await open(site);
    const post = (route, count) =>
      page.evaluate(
        async ([url, token, body]) => {
          const headers = { authorization: `Bearer ${token}`, 'content-type': 'application/json' };
          const response = await fetch(url, { method: 'POST', headers, body });
          return { status: response.status, ...Object.fromEntries(response.headers) };
        },
        [`${httpUrl}/v1/${route}`, TOKEN, JSON.stringify({ count })],
      );
    const labelled = { status: 200, 'neurand-model': 'gan-v1', 'neurand-weights-sha256': expect.any(String) };
    expect(await post('stream', 1)).toMatchObject(labelled);
    expect(await post('bytes', 100_000)).toMatchObject(labelled);
    expect(await post('bytes', 1)).toMatchObject({ status: 429, 'retry-after': expect.stringMatching(/^\d+$/) });
  });

  test('the status page and its links take the token as a password', async () => {
    const server = await serverForTest({ tokens: [TOKEN] });
    const { audit } = (await toArray(connect('http', server, { token: TOKEN }).selfTest())).at(-1);
    const { page, response, requests, errors } = await open(server.httpUrl, {
      httpCredentials: { username: '', password: TOKEN },
    });
    expect(response.status()).toBe(200);
    expect(response.headers()['content-security-policy']).toMatch(/^default-src 'none';.*frame-ancestors 'none'$/);
    expect(await page.textContent('main')).toContain('gan-v1');
    const [linked] = await Promise.all([page.waitForResponse(/audits/), page.click(`a[href$="${audit.id}"]`)]);
    expect(linked.status()).toBe(200);
    expect(requests.join()).not.toContain(TOKEN);
    expect(errors).toEqual([]);
  });
});
