import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { NeurandError } from '../../sdk/index.ts';
import { Retries } from '../../sdk/retries.ts';
import { serverForFile } from '../support/servers.ts';
import { closedPort, fakeProxy, fakeServer, refuse, relay, silence, zeros } from './fake-servers.ts';
import { connect, everyPath, expectFailure, SCHEMES } from './support.ts';

const server = await serverForFile();

describe('the schedule', () => {
  const failures = fc.record({
    code: fc.constantFrom('UNAVAILABLE', 'RESOURCE_EXHAUSTED', 'QUARANTINED', 'BAD_REPLY'),
    retryAfterMs: fc.option(fc.nat(8000), { nil: undefined }),
  });

  test('tries every URL, honours each Retry-After, and ends within its budget', () => {
    const script = fc.array(failures, { minLength: 1 });
    fc.assert(
      fc.property(fc.integer({ min: 1, max: 4 }), fc.nat(10_000), script, (urlCount, budgetMs, answers) => {
        const retries = new Retries(urlCount, budgetMs);
        const allowedAt = new Map();
        let now = 0;
        for (let next = { index: 0, waitMs: 0 }, tries = 0; next; tries++) {
          now += next.waitMs;
          expect(now).toBeGreaterThanOrEqual(allowedAt.get(next.index) ?? 0);
          expect(now).toBeLessThanOrEqual(budgetMs);
          const { code, retryAfterMs } = answers[tries % answers.length];
          allowedAt.set(next.index, now + (retryAfterMs ?? 0));
          next = retries.after(next.index, new NeurandError(code, '', { retryAfterMs }), false, now);
        }
        expect(allowedAt.size).toBe(urlCount);
      }),
    );
  });

  test('waits grow to a second, and differ between calls', () => {
    const schedule = () => {
      const retries = new Retries(1, 10_000);
      return Array.from({ length: 8 }, () => retries.after(0, new NeurandError('UNAVAILABLE', ''), false, 0).waitMs);
    };
    const waits = schedule();
    for (const [index, ceiling] of [50, 100, 200, 400, 800, 1000, 1000, 1000].entries()) {
      expect(waits[index]).toBeGreaterThanOrEqual(ceiling / 2);
      expect(waits[index]).toBeLessThanOrEqual(ceiling);
    }
    expect(schedule()).not.toEqual(waits);
  });

  test('progress renews the budget', () => {
    const retries = new Retries(1, 1000);
    const cut = new NeurandError('UNAVAILABLE', '');
    for (let hour = 0; hour < 1000; hour++) expect(retries.after(0, cut, true, 3.6e6 * hour).waitMs).toBeLessThan(51);
    expect(retries.after(0, cut, false, 3.6e6 * 1000)).toBeUndefined();
  });
});

describe.each(SCHEMES)('over %s', (scheme) => {
  const url = server[`${scheme}Url`];

  test('a dead server gives a clear error, and a deadline names the last failure', async () => {
    const [first, second] = [await closedPort(scheme), await closedPort(scheme)];
    const listing = new RegExp(`ECONNREFUSED \\S+ \\(${first}\\).*; .*ECONNREFUSED \\S+ \\(${second}\\)`);
    await expectFailure(connect([first, second], { retryForMs: 200 }).health(), 'UNAVAILABLE', listing);
    const client = connect(first);
    const calls = everyPath(client, { timeoutMs: 2000 });
    await Promise.all(calls.map((call) => expectFailure(call(), 'DEADLINE_EXCEEDED', /ECONNREFUSED/)));
  });

  test.each([
    ['502', (response) => response.writeHead(502, { 'content-type': 'text/html' }).end('<html>Bad Gateway</html>')],
    ['503', (response) => response.writeHead(503).end()],
    ['504', (response) => response.writeHead(504).end('Gateway Time-out')],
    ['a reset', (response) => (response.stream ? response.stream.close(2) : response.destroy())],
  ])("a proxy's %s is retried", async (_fault, respond) => {
    const proxy = await fakeProxy(scheme, respond);
    const flaky = await relay(scheme, (connection) => ({ to: connection < 2 ? proxy.url : url }));
    const codes = [];
    expect(await connect(flaky.url).randomBytes(8, { onRetry: ({ code }) => codes.push(code) })).toHaveLength(8);
    expect(codes).toEqual(['UNAVAILABLE', 'UNAVAILABLE']);
  });

  test('Retry-After is waited for, unless it passes the budget or the deadline', async () => {
    let seconds = 1;
    const busy = await fakeProxy(scheme, (response) => {
      refuse(response, 'RESOURCE_EXHAUSTED', 'over quota', { 'retry-after': seconds });
      seconds = 600;
    });
    const error = await expectFailure(connect(busy.url).randomBytes(8), 'RESOURCE_EXHAUSTED', /over quota/);
    expect(error.retryAfterMs).toBe(600_000);
    expect(busy.calls).toHaveLength(2);
    expect(busy.calls[1] - busy.calls[0]).toBeGreaterThanOrEqual(1000);
    for (const call of everyPath(connect(busy.url, { retryForMs: 1e6 }), { timeoutMs: 100_000 })) {
      await expectFailure(call(), 'RESOURCE_EXHAUSTED');
    }
  });

  test('a signal or close ends the wait between tries', async () => {
    const busy = await fakeProxy(scheme, (response) => refuse(response, 'UNAVAILABLE', 'away', { 'retry-after': 600 }));
    for (const path of [0, 1, 2]) {
      const client = connect(busy.url, { retryForMs: 1e6 });
      const controller = new AbortController();
      const aborting = { signal: controller.signal, onRetry: () => setTimeout(() => controller.abort()) };
      await expectFailure(everyPath(client, aborting)[path](), 'CANCELLED');
      await expectFailure(everyPath(client, { onRetry: () => setTimeout(client.close) })[path](), 'CANCELLED');
    }
  });

  test.each(['INVALID_ARGUMENT', 'NOT_FOUND', 'UNAUTHENTICATED', 'INTERNAL'])('%s is not retried', async (code) => {
    const refusing = await fakeProxy(scheme, (response) => refuse(response, code, 'no'));
    await expectFailure(connect(refusing.url).randomBytes(8), code);
    expect(refusing.calls).toHaveLength(1);
  });

  test('a client fails over, to another protocol too, and stays where it is answered', async () => {
    const failing = await fakeProxy(scheme, (response) => response.writeHead(503).end());
    const other = server[scheme === 'http' ? 'grpcUrl' : 'httpUrl'];
    const client = connect([await closedPort(scheme), failing.url, other], { retryForMs: 0 });
    for (const call of [...everyPath(client), client.health]) expect(await call()).toBeDefined();
    expect(failing.calls).toHaveLength(1);
  });

  test('a frozen server is left after the idle timeout, or after a shorter deadline', async () => {
    const [frozen, well] = [await fakeServer(scheme, silence), await fakeServer(scheme, zeros)];
    expect(await connect([frozen.url, well.url], { idleTimeoutMs: 1500 }).randomBytes(8)).toHaveLength(8);
    for (const path of [0, 1, 2]) {
      const client = connect([frozen.url, well.url]);
      await expectFailure(everyPath(client, { timeoutMs: 50 })[path](), 'DEADLINE_EXCEEDED');
      expect(await everyPath(client, { timeoutMs: 20_000 })[path]()).toHaveLength(100);
    }
  });
});
