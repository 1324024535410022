// What a caller does while its call is pending never gives it, or any other call, a wrong result.
import { runInNewContext } from 'node:vm';
import { describe, expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { serverForFile } from '../support/servers.ts';
import { connect, expectFailure } from './support.ts';

const { grpcUrl } = await serverForFile();
const hasZeros = (bytes) => Buffer.from(bytes).includes(Buffer.alloc(6));

function resizable(size, newSize) {
  const memory = new ArrayBuffer(size, { maxByteLength: 2 * size });
  return [new Uint8Array(memory), () => memory.resize(newSize)];
}

const SPOILERS = {
  transferred(size) {
    const target = new Uint8Array(size);
    return [target, () => structuredClone(target, { transfer: [target.buffer] })];
  },
  emptied: (size) => resizable(size, 0),
  shrunk: (size) => resizable(size, size - 1),
  grown: (size) => resizable(size, size + 1),
  'in a WebAssembly memory that grows'(size) {
    const memory = new WebAssembly.Memory({ initial: 4 });
    return [new DataView(memory.buffer, 8, size), () => memory.grow(1)];
  },
};

describe.each([32, 8192, 200_000])('a fill of %d bytes', (size) => {
  test.each(Object.keys(SPOILERS))('rejects if its target is %s, and no other call notices', async (kind) => {
    const client = connect(grpcUrl);
    await client.randomBytes(32);
    const [target, spoil] = SPOILERS[kind](size);
    const filling = client.fill(target);
    spoil();
    await expectFailure(filling, 'INVALID_ARGUMENT', /^target must be/);
    const keys = await Promise.all(Array.from({ length: 300 }, () => client.randomBytes(32)));
    expect(keys.filter(hasZeros)).toEqual([]);
  });

  test('writes shared memory once, when all its bytes have come', async () => {
    const client = connect(grpcUrl);
    await client.randomBytes(32);
    const target = new Uint8Array(new SharedArrayBuffer(size));
    const filling = client.fill(target, { onModel: () => expect(target.some(Boolean)).toBe(false) });
    expect(target.some(Boolean)).toBe(false);
    expect(hasZeros(await filling)).toBe(false);
    const second = client.fill(target);
    target.fill(0);
    expect(hasZeros(await second)).toBe(false);
  });
});

test('a list that changes its length is refused, and left as it is', async () => {
  const client = connect(grpcUrl);
  const items = [1, 2, 3, 4];
  const calls = [client.shuffle(items), client.sample(items, 2)];
  items.pop();
  await Promise.all(calls.map((call) => expectFailure(call, 'INVALID_ARGUMENT', /^items must be left/)));
  expect(items).toEqual([1, 2, 3]);
});

test('options and seeds may be reused for the next call at once', async () => {
  const client = connect(grpcUrl);
  const options = { seed: new Uint8Array(1) };
  // Half of all words are drawn again for this range, so some calls fetch twice.
  const calls = Array.from({ length: 60 }, (_, seed) => {
    options.seed[0] = seed;
    return client.int(2 ** 31 + 1, options);
  });
  for (const [seed, value] of (await Promise.all(calls)).entries()) {
    expect(value).toBe((await createGenerator({ seed: Uint8Array.of(seed) })).int(2 ** 31 + 1));
  }
});

test('a vm timeout spoils and stalls no later call', async () => {
  const client = connect(grpcUrl);
  for (let round = 0; round < 20; round++) {
    const calls = [];
    const script = 'for (;;) calls.push(client.randomBytes(32))';
    expect(() => runInNewContext(script, { client, calls }, { timeout: 1 })).toThrow(/timed out/);
    const keys = await Promise.all([...calls, client.randomBytes(32)]);
    expect(keys.filter(hasZeros)).toEqual([]);
  }
});
