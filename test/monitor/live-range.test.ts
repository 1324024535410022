// A live source's range is settled on its first samples, and a later one outside it raises an alarm.
import { expect, test } from 'vitest';
import { createGenerator } from '../../src/generator/index.ts';
import { openCapture } from '../../src/sources/capture/index.ts';

const rng = await createGenerator({ seed: 'live range' });

/** The source pauses after its first values until the range is settled. */
async function readLive(draw) {
  const lines = (length) => Buffer.from(`${Array.from({ length }, () => Math.round(draw())).join('\n')}\n`);
  let resume = () => {};
  const settled = new Promise((resolve) => (resume = resolve));
  async function* source() {
    yield lines(300);
    await settled;
    yield lines(100_000);
  }
  const { description, chunks } = await openCapture(source(), { live: true });
  resume();
  let samples = 0;
  for await (const { length } of chunks) samples += length;
  return { samples, alphabetSize: description.alphabetSize };
}

test('a bell shape has room for its later extremes, while uniform values and biased bits get none', async () => {
  const draws = [
    () => rng.normal(100, 8),
    () => rng.normal(0, 17),
    () => rng.normal(1950, 25),
    () => rng.int(256),
    () => Number(rng.random() < 0.1),
  ];
  expect(await Promise.all(draws.map(readLive))).toEqual(
    [256, 512, 4096, 256, 2].map((alphabetSize) => ({ samples: 100_300, alphabetSize })),
  );
});
