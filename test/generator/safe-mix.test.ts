import { randomFillSync } from 'node:crypto';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { mixInPlatformRandom } from '../../src/core/mix.ts';
import { ByteReader } from '../../src/generator/byte-reader.ts';
import { drawsFrom } from '../../src/generator/draws.ts';
import { KEY_BYTES } from '../../src/generator/keys.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createSafeReader } from '../../src/generator/readers.ts';
import { randomBytes } from '../../src/index.ts';
import { constantModel } from '../support/model-folders.ts';
import { looksUniform } from '../support/uniformity.ts';

const platform = vi.spyOn(crypto, 'getRandomValues');
afterEach(() => platform.mockReset());

/** Keys are left to the real thing. */
const fixPlatform = (write) =>
  platform.mockImplementation((pad) => (pad.buffer.byteLength === KEY_BYTES ? randomFillSync(pad) : write(pad)));
const readInPieces = (reader) =>
  Buffer.concat([1, 31, 1024, 200_001, 7, 70_000].map((size) => reader.randomBytes(size)));

test("with the network dead, the platform's bytes reach the output", () => {
  const bytes = readInPieces(createSafeReader(constantModel('dead').network));
  expect(looksUniform(bytes)).toBe(true);
  expect(bytes.includes(Buffer.alloc(6))).toBe(false);
});

test("with the platform dead, the network's bytes reach the output, under a fresh key", () => {
  fixPlatform((pad) => pad.fill(0));
  const [first, second] = [1, 2].map(() => readInPieces(createSafeReader(loadModel().network)));
  expect(looksUniform(first)).toBe(true);
  expect(first.subarray(0, 16)).not.toEqual(second.subarray(0, 16));
});

test('with both dead, the output is their XOR, and that check fails', () => {
  fixPlatform((pad) => pad.fill(0b0110));
  const bytes = readInPieces(createSafeReader(constantModel('dead', 0b0011).network));
  expect(new Set(bytes)).toEqual(new Set([0b0101]));
  expect(looksUniform(bytes)).toBe(false);
});

test('each byte of the pad is used once at any alignment, and then wiped', () => {
  let lastPad = new Uint8Array();
  fixPlatform((pad) => {
    lastPad = pad;
    pad.set(Array.from(pad, (_, index) => index + 1));
  });
  fc.assert(
    fc.property(fc.nat(15), fc.nat(200), (start, length) => {
      const memory = new Uint8Array(216);
      mixInPlatformRandom(memory.subarray(start, start + length));
      expect([...memory.slice(start, start + length).sort()]).toEqual(Array.from({ length }, (_, index) => index + 1));
      expect(memory.filter(Boolean)).toHaveLength(length);
      expect(lastPad.some(Boolean)).toBe(false);
    }),
  );
});

test('each result owns its memory, and none repeats', () => {
  const results = Array.from({ length: 3000 }, (_, index) => randomBytes([16, 32, 65, 1024][index % 4]));
  expect(results.every((bytes) => bytes.buffer.byteLength === bytes.length)).toBe(true);
  expect(new Set(results.map((bytes) => bytes.toString('hex', 0, 16))).size).toBe(3000);
});

test('when the platform fails, no unmixed byte is served and none is served twice', () => {
  const draws = drawsFrom(createSafeReader(constantModel('dead').network));
  const served = [];
  let failures = 0;
  for (let call = 0; call < 3000; call++) {
    if (call % 2 === 0) fixPlatform(() => expect.unreachable());
    else platform.mockReset();
    try {
      served.push(call % 3 === 0 ? draws.uuid() : draws.randomBytes(16 + (call % 301)).toString('hex', 0, 16));
    } catch {
      failures++;
    }
  }
  expect(failures).toBeGreaterThan(0);
  expect(new Set(served).size).toBe(served.length);
  expect(served.filter((text) => text.includes('0'.repeat(12)))).toEqual([]);
});

test('a pool is wiped as it is drained', () => {
  let memory = new Uint8Array();
  const reader = new ByteReader((_offset, target) => {
    memory = new Uint8Array(target.fill(9).buffer);
  }, true);
  const draws = drawsFrom(reader);
  const steps = [
    draws.random,
    draws.uuid,
    () => draws.int(8),
    () => draws.bulk.random(new Float64Array(9)),
    ...[3, 10, 100].map((size) => () => draws.randomBytes(size)),
  ];
  for (let draw = 0; draw < 60; draw++) draws.random();
  fc.assert(
    fc.property(fc.constantFrom(...steps), (step) => {
      step();
      expect(memory.filter(Boolean).length).toBe(reader.available);
    }),
    { numRuns: 500 },
  );
  reader.seek(0n);
  expect(memory.indexOf(9)).toBe(-1);
});

test.each([-1, 1.5, Number.NaN, '8', undefined, 2 ** 31])('randomBytes(%s) is refused', (count) => {
  expect(() => randomBytes(count)).toThrow(/count must be an integer from 0/);
});
