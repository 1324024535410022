import { join } from 'node:path';
import { promisify } from 'node:util';
import { credentials, loadPackageDefinition, status } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { afterAll, describe, expect, test } from 'vitest';
import { BYTE_FORMATS, encodeBytes } from '../../src/generator/byte-format.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { replyEncoder } from '../../src/server/grpc/encoding.ts';
import { fastSource } from '../../src/server/sources/fast.ts';
import { projectRoot, run } from '../support/cli.ts';
import { lacksProgram } from '../support/outside.ts';
import { serverForFile } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';

const { grpcUrl, meter } = await serverForFile();
const address = new URL(grpcUrl).host;
const { RandomService } = loadPackageDefinition(loadSync(join(projectRoot, 'proto/neurand/v1/random.proto'))).neurand
  .v1;
const client = new RandomService(address, credentials.createInsecure());
afterAll(() => client.close());

const getBytes = promisify(client.GetBytes.bind(client));
const streamBytes = async (request) => {
  const replies = await client.StreamBytes(request).toArray();
  return { data: Buffer.concat(replies.map(({ data }) => data)), model: replies.at(-1).model };
};

describe.each([
  ['GetBytes', getBytes],
  ['StreamBytes', streamBytes],
])('%s', (_name, call) => {
  test('unseeded replies are mixed, fresh and labelled', async () => {
    for (const model of ['gan-v1', 'dead']) {
      const [first, second] = await Promise.all([1, 2].map(() => call({ count: 2 ** 20, model })));
      expect(first.data).toHaveLength(2 ** 20);
      expect(looksUniform(first.data)).toBe(true);
      expect(second.data.includes(first.data.subarray(0, 16))).toBe(false);
      expect(first.model).toEqual({ name: model, weightsSha256: expect.stringMatching(/^[\da-f]{64}$/) });
    }
  });

  test.each([
    [{ count: 1, seed: '' }, status.INVALID_ARGUMENT, /^seed/],
    [{ count: 1, seedHex: 'f' }, status.INVALID_ARGUMENT, /^seedHex/],
    [{ count: 1, offset: 0 }, status.INVALID_ARGUMENT, /^offset/],
    [{ count: 2, seed: '1', offset: '18446744073709551615' }, status.INVALID_ARGUMENT, /^count/],
    [{ count: 1, model: 'é\n%' }, status.NOT_FOUND, /^model/],
  ])('refuses %j', async (request, code, pattern) => {
    await expect(call(request)).rejects.toMatchObject({ code, details: expect.stringMatching(pattern) });
  });
});

test.each([{}, { count: 2 ** 20 + 1 }])('GetBytes refuses %j', async (request) => {
  await expect(getBytes(request)).rejects.toMatchObject({
    code: status.INVALID_ARGUMENT,
    details: expect.stringMatching(/^count/),
  });
});

test.each([
  '/neurand.v1.RandomService/GetBytes',
  '/neurand.v1.RandomService/StreamBytes',
  '/grpc.health.v1.Health/Check',
  '/grpc.reflection.v1.ServerReflection/ServerReflectionInfo',
])("a request to %s that is not protobuf is the client's fault", async (path) => {
  const asIs = (bytes) => bytes;
  await expect(client.makeServerStreamRequest(path, asIs, asIs, Buffer.of(0xff)).toArray()).rejects.toMatchObject({
    code: status.INVALID_ARGUMENT,
    details: expect.stringContaining('protobuf'),
  });
});

test('streams that run together never see each other', async () => {
  const count = 5_000_003;
  const seeds = ['a', 'b', 'c', 'd'];
  const replies = await Promise.all(seeds.map((seed) => streamBytes({ count, seed })));
  for (const [index, seed] of seeds.entries()) {
    expect(replies[index].data.equals((await createGenerator({ seed })).randomBytes(count))).toBe(true);
  }
});

test("a reply that the library keeps and reads late holds nothing of another stream's", () => {
  const model = { name: 'model', weightsSha256: '00' };
  const kept = [0xaa, 0xbb].map((mark) => replyEncoder()({ model, byteCount: 99, fill: (bytes) => bytes.fill(mark) }));
  expect(kept[0].subarray(-99)).toEqual(Buffer.alloc(99, 0xaa));
  expect(new Uint8Array(kept[0].buffer)).not.toContain(0xbb);
});

test('a small reply shares its memory with nothing, in any format', () => {
  const data = fastSource(loadModel()).readNow(undefined, 32);
  for (const format of BYTE_FORMATS) {
    const reply = encodeBytes(data, format);
    expect(reply.buffer.byteLength).toBe(reply.length);
  }
});

test('a stream waits for a stalled reader, and stops when it leaves', async () => {
  const call = client.StreamBytes({ model: 'metered' }).on('error', () => {});
  const replies = call[Symbol.asyncIterator]();
  let received = (await replies.next()).value.data.length;
  const whileStalled = await meter.settled();
  expect(whileStalled).toBeLessThan(32 * 2 ** 20);
  while (received <= whileStalled) received += (await replies.next()).value.data.length;
  call.cancel();
  expect((await meter.settled()) - received).toBeLessThan(32 * 2 ** 20);
});

test.skipIf(lacksProgram('grpcurl'))('grpcurl needs no proto file', async () => {
  const grpcurl = async (flags, ...target) =>
    (await run('grpcurl', ['-plaintext', ...flags, address, ...target])).stdout;
  expect(await grpcurl([], 'list')).toContain('neurand.v1.RandomService');
  expect(await grpcurl([], 'grpc.health.v1.Health/Check')).toContain('"SERVING"');
  const expected = (await createGenerator({ seed: 42, offset: 3 })).randomBytes(16).toString('base64');
  for (const method of ['GetBytes', 'StreamBytes']) {
    const reply = await grpcurl(
      ['-d', '{"count": 16, "seed": "42", "offset": 3}'],
      `neurand.v1.RandomService/${method}`,
    );
    expect(JSON.parse(reply).data).toBe(expected);
  }
});
