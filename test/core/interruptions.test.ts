// An interruption at any step may lose bytes, but never exposes wiped, unmixed or repeated ones.
import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createGenerator, randomBytes, uuid } from '../../src/index.ts';
import { countingCrypto, ledger, steppedBundle, trigger, writeCounted } from './faults.ts';

const ENTRY = `
  export { createSafeReader } from './generator/readers.ts';
  export { ByteReader } from './generator/byte-reader.ts';
  export { RemoteBytes } from '../sdk/remote-bytes.ts';`;
const load = await steppedBundle(ENTRY);
const CUT = new Error('cut short');
const UNTOUCHED = 0x5555_5555;
const cut = () => {
  throw CUT;
};
const unlessCut = (error) => {
  if (error !== CUT) throw error;
};

const size = fc.oneof(fc.nat(20), fc.nat(20), fc.nat(700)).map((words) => 4 * words);
const steps = fc.oneof(fc.nat(12), fc.nat(60), fc.nat(400));
const counting = (offset, target) => writeCounted(Number(offset / 4n), target);

function claimWords(reader) {
  const at = reader.claim(12);
  return new Uint8Array(Int32Array.of(reader.wordAt(at), reader.wordAt(at + 4), reader.wordAt(at + 8)).buffer);
}

/** Takes words as a bulk draw does, in a run that stops half way. */
function lendWords(reader, size) {
  const words = [...new Int32Array(claimWords(reader).buffer)];
  const run = (view, at, from, to) => {
    for (let index = from; index < to >> 1; index++) words.push(view.getInt32(at + 4 * index, true));
    return to >> 1;
  };
  reader.lend(run, 4, 0, size / 4);
  return new Uint8Array(Int32Array.from(words).buffer);
}

function safeReaderProperty(loadCopy) {
  const call = fc.record({
    kind: fc.constantFrom('bytes', 'fill', 'words', 'run'),
    size,
    steps,
    fault: fc.constantFrom('none', 'cut', 'cut', 'reenter', 'detach'),
  });
  return fc.property(fc.array(call, { maxLength: 25, size: 'max' }), (calls) => {
    const { step, arm, disarm } = trigger();
    let onPlatform = () => {};
    // The platform's call is the one place where other code can run: an async hook.
    const crypto = {
      getRandomValues(pad) {
        countingCrypto.getRandomValues(pad);
        const hook = onPlatform;
        onPlatform = () => {};
        hook();
        return pad;
      },
    };
    const reader = loadCopy(step, crypto).createSafeReader(() => counting);
    const record = ledger();
    for (const { kind, size, steps, fault } of calls) {
      const memory = new ArrayBuffer(size, { maxByteLength: size });
      const target = new Uint8Array(memory).fill(UNTOUCHED);
      if (fault === 'cut') arm(steps, cut);
      if (fault === 'reenter') onPlatform = () => record(reader.randomBytes(4 * steps));
      if (fault === 'detach') onPlatform = () => memory.resize(0);
      try {
        const results = {
          bytes: () => reader.randomBytes(size),
          fill: () => reader.fill(target),
          words: () => claimWords(reader),
          run: () => lendWords(reader, size),
        };
        const result = results[kind]();
        disarm();
        record(result);
      } catch (error) {
        disarm();
        if (fault !== 'detach' || error.code !== 'INVALID_ARGUMENT') unlessCut(error);
        // A fill that was cut short may have written part of its target. One byte loop can stop inside a word.
        const whole = new Uint32Array(memory).filter((word) => word >>> 24 !== 0x55);
        record(new Uint8Array(whole.buffer), UNTOUCHED);
      }
      onPlatform = () => {};
    }
  });
}

describe('with a fault planted at any step', () => {
  test('the unseeded reader gives only fresh, mixed bytes', () => {
    fc.assert(safeReaderProperty(load), { numRuns: 400 });
  });

  test.each([
    [
      'wipes before it advances',
      (text) => text.replace(/(this\.next = first \+ count;)(.*?)(return start \+ count)/s, '$2$1$3'),
    ],
    ["mixes in the caller's memory", (text) => text.replace('new ByteReader(mixed, true)', 'new ByteReader(mixed)')],
    ['shares its pad', (text) => text.replace('sparePad = void 0;', '')],
  ])('that check fails a reader that %s', async (_fault, mend) => {
    const { failed, errorInstance } = fc.check(safeReaderProperty(await steppedBundle(ENTRY, mend)), {
      numRuns: 2000,
      endOnFailure: true,
    });
    expect(failed).toBe(true);
    expect(errorInstance.message).toMatch(/wiped or unmixed/);
  });

  test('a seeded reader always gives the bytes at its position', () => {
    const call = fc.record({ kind: fc.constantFrom('bytes', 'words', 'seek'), size, steps });
    const property = fc.property(fc.array(call, { maxLength: 25, size: 'max' }), (calls) => {
      const { step, arm, disarm } = trigger();
      const reader = new (load(step, countingCrypto).ByteReader)(counting);
      for (const { kind, size, steps } of calls) {
        const expected = new Uint8Array(kind === 'words' ? 12 : size);
        counting(reader.position, expected);
        arm(steps, cut);
        try {
          if (kind === 'seek') reader.seek(BigInt(size));
          else
            expect(Buffer.compare(kind === 'words' ? claimWords(reader) : reader.randomBytes(size), expected)).toBe(0);
        } catch (error) {
          unlessCut(error);
        }
        disarm();
      }
    });
    fc.assert(property, { numRuns: 300 });
  });

  test("the SDK's prefetcher gives only fresh, mixed bytes, and no call hangs", async () => {
    const call = fc.record({
      size: fc.oneof(size, fc.constantFrom(8192, 66_000)),
      steps,
      fault: fc.constantFrom('none', 'cut', 'abort', 'refuse', 'throw-nothing', 'discard'),
      pause: fc.nat(12),
    });
    const property = fc.asyncProperty(fc.array(call, { maxLength: 12, size: 'max' }), async (calls) => {
      const { step, arm, disarm } = trigger();
      let [sentWords, refusals] = [0, 0];
      const connection = {
        async *run(read, { onRetry }) {
          const send = (request) => request({ read: (_method, { count }) => reply(Number(count), onRetry) });
          await undefined;
          yield* read.run({ send });
        },
      };
      async function* reply(count, onRetry) {
        onRetry?.(new Error('busy'), 0);
        for (const length of [4, count - 4].filter(() => count > 0)) {
          const data = new Uint8Array(length);
          writeCounted(sentWords, data);
          sentWords += length / 4;
          yield { data, model: { name: 'counting', weightsSha256: 'f'.repeat(64) } };
          if (refusals > 0 && refusals--) throw CUT;
        }
      }
      const remote = new (load(step, countingCrypto).RemoteBytes)(connection);
      const record = ledger();
      const pending = [];
      for (const { size, steps, fault, pause } of calls) {
        const [target, controller] = [new Uint8Array(size), new AbortController()];
        const onRetry = () => (fault === 'throw-nothing' ? (function* () {})().throw(undefined) : undefined);
        if (fault === 'cut') arm(steps, cut);
        const filling = (async () => remote.fill(target, { signal: controller.signal, onRetry }))();
        disarm();
        const mayFail = (error) => fault !== 'none' || unlessCut(error);
        pending.push(filling.then(() => record(target), mayFail));
        for (let turn = 0; turn < pause; turn++) await undefined;
        if (fault === 'abort') controller.abort();
        if (fault === 'refuse') refusals++;
        if (fault === 'discard') remote.discard();
      }
      await Promise.all(pending);
    });
    await fc.assert(property, { numRuns: 150, timeout: 20_000 });
  });
});

describe('with real faults', () => {
  const hasZeros = (key) => key.includes(Buffer.alloc(5));

  test('a vm timeout spoils no later key', () => {
    for (let round = 0; round < 100; round++) {
      expect(() => runInNewContext('for (;;) randomBytes(32)', { randomBytes }, { timeout: 1 })).toThrow(/timed out/);
      expect(hasZeros(randomBytes(32))).toBe(false);
    }
  });

  test('a full stack spoils no key, and no seeded byte', async () => {
    const rng = await createGenerator({ seed: 'deep' });
    const keys = [];
    const reads = [];
    let failures = 0;
    // Draws at every depth near the limit, so the stack runs out at every step in turn.
    (function descend() {
      try {
        descend();
      } catch {}
      if (keys.length > 3000) return;
      try {
        const [key, id, read] = [randomBytes(100), uuid(), [rng.tell(), rng.randomBytes(100)]];
        keys.push(key, Buffer.from(id.replaceAll('-', ''), 'hex'));
        reads.push(read);
      } catch {
        failures++;
      }
    })();
    expect(failures).toBeGreaterThan(0);
    expect(keys.filter(hasZeros)).toEqual([]);
    expect(new Set(keys.map((key) => key.toString('hex', 0, 16))).size).toBe(keys.length);
    const stream = (await createGenerator({ seed: 'deep' })).randomBytes(Number(rng.tell()));
    expect(reads.filter(([at, bytes]) => bytes.compare(stream, Number(at), Number(at) + 100) !== 0)).toEqual([]);
  });
});
