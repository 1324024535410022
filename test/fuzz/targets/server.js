// A real server on loopback, with clients that send it what they are given.
import { deepStrictEqual, equal, ok } from 'node:assert';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { text } from 'node:stream/consumers';
import { Client, credentials, status } from '@grpc/grpc-js';
import { createClient } from '../../../dist/sdk/index.js';
import { renderText } from '../../../dist/src/audit/text/index.js';
import { NeurandError } from '../../../dist/src/core/error.js';
import { loadModel } from '../../../dist/src/generator/model.js';
import { Reports, toAudit } from '../../../dist/src/guard/audits/reports.js';
import { audit } from '../../../dist/src/index.js';
import { startServer } from '../../../dist/src/server/start-server.js';

const model = loadModel();
const { httpUrl, grpcUrl } = await startServer({
  httpPort: 0,
  grpcPort: 0,
  models: [model],
  dataDir: 'data',
  guardCpu: 0,
  auditCron: 'off',
  audit: { bytes: 2 ** 12, only: ['counts'] },
  logLevel: 'error',
  logDestination: {
    // What the server hides from its client ends the process here.
    write(line) {
      console.error(line);
      process.exit(1);
    },
  },
});
const rawGrpc = new Client(new URL(grpcUrl).host, credentials.createInsecure());
const clients = [httpUrl, grpcUrl].map((url) => createClient({ url }));

let mockReply;
const mock = createServer((_, reply) => reply.writeHead(200, { 'content-type': 'application/json' }).end(mockReply));
await once(mock.listen(0, '127.0.0.1'), 'listening');
const mockClient = createClient({ url: `http://127.0.0.1:${mock.address().port}` });

/** The server's messages are data on the wire, and may quote any character. */
const refusal = (code, message) => new NeurandError(code, message.replace(/\p{C}/gu, '?'));

export async function http({ method, path, body }) {
  const [response] = await once(
    request(httpUrl, { method, path })
      .on('error', () => {})
      .end(body),
    'response',
  );
  const { statusCode, headers } = response.on('error', () => {});
  // A stream may be endless.
  if (statusCode === 200 && !(headers['content-length'] < 2 ** 21)) return void response.destroy();
  const reply = await text(response);
  if (statusCode === 200) return;
  ok(statusCode >= 400 && statusCode < 500, `status ${statusCode}: ${reply}`);
  if (statusCode === 431) throw refusal('INVALID_ARGUMENT', 'the head is too long');
  const { code, message } = JSON.parse(reply).error;
  throw refusal(code, message);
}

export async function grpc({ method, message }) {
  const same = (bytes) => bytes;
  const call = rawGrpc.makeServerStreamRequest(`/neurand.v1.RandomService/${method}`, same, same, message);
  try {
    await Promise.race([once(call, 'data'), once(call, 'end')]);
  } catch ({ code, details }) {
    ok(['INVALID_ARGUMENT', 'NOT_FOUND', 'RESOURCE_EXHAUSTED'].includes(status[code]), `${status[code]}: ${details}`);
    throw refusal(status[code], details);
  } finally {
    call.on('error', () => {}).cancel();
  }
}

const pathOf = ({ id }) => `data/audits/${id}.json`;

export async function samples() {
  const report = await audit({ model: 'gan-v1', bytes: 2 ** 12 }, { only: ['counts'] });
  const sound = toAudit({ model: model.info, trigger: 'nightly', startedAt: '2030-01-01T00:00:00.000Z', report });
  new Reports('data/audits', () => {}).add(sound);
  const [client] = clients;
  const replies = { audit: await client.audit(sound.id), audits: { audits: await client.audits() } };
  return {
    file: JSON.parse(readFileSync(pathOf(sound), 'utf8')),
    replies: { ...replies, health: await client.health(), models: { models: await client.models() } },
  };
}

/** Whatever is served must be what was stored. The list keeps what it has once read, so a new store reads that too. */
export async function stored({ bytes, saved: { id, verdict, report } }) {
  writeFileSync(pathOf({ id }), bytes);
  const listed = await new Reports('data/audits', () => {}).list();
  const [page, ...served] = await Promise.allSettled([
    http({ method: 'GET', path: `/audits/${id}` }),
    ...clients.map((client) => client.audit(id)),
  ]);
  for (const { status, reason } of [page, ...served])
    equal(status, listed.length === 1 ? 'fulfilled' : 'rejected', reason);
  if (page.reason) throw page.reason;
  for (const { value } of served)
    deepStrictEqual([value.verdict, renderText(value.report)], [verdict, renderText(report)]);
}

export async function evidence({ subject, bytes }) {
  mockReply = bytes;
  await (subject === 'audit' ? mockClient.audit('id') : mockClient[subject]());
}
