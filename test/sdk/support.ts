import { expect, onTestFinished } from 'vitest';
import { createClient, NeurandError } from '../../sdk/index.ts';

export const SCHEMES = ['grpc', 'http'];

export function connect(url, options) {
  const client = createClient({ url, ...options });
  onTestFinished(client.close);
  return client;
}

export async function collect(chunks) {
  const collected = [];
  for await (const chunk of chunks) collected.push(chunk);
  return Buffer.concat(collected);
}

export async function expectFailure(promise, code, pattern = /./) {
  const error = await promise.then(
    () => 'no error',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(NeurandError);
  expect(error).toMatchObject({ code, message: expect.stringMatching(pattern) });
  return error;
}

/** The prefetched, the unary and the streamed way to get 100 bytes. */
export const everyPath = (client, options) => [
  () => client.randomBytes(100, options),
  () => client.randomBytes(100, { seed: 1, ...options }),
  () => collect(client.stream({ bytes: 100, ...options })),
];
