// A model's seeded `fill` against gan-v1's and NumPy's Philox, in CPU time: `npm run bench -- fill MODEL`.
import { spawnSync } from 'node:child_process';
import { createGenerator } from '../../src/index.ts';
import { cpuClock } from '../support/cpu-clock.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';

const TIMED_BYTES: number = 2 ** 28;

/** Its raw words are the fastest way to bytes that NumPy has. */
const PHILOX = `
import sys, time, numpy
size, generator = int(sys.argv[1]), numpy.random.Philox(1)
start = time.process_time()
for _ in range(${TIMED_BYTES} // size): generator.random_raw(size // 8)
print(${TIMED_BYTES} / 1e6 / (time.process_time() - start))`;

/** NaN without Python or NumPy. */
function philoxRate(size: number): number {
  return Number.parseFloat(spawnSync('python3', ['-c', PHILOX, String(size)], { encoding: 'utf8' }).stdout);
}

async function fillRate(model: string, size: number): Promise<number> {
  const [generator, target] = [await createGenerator({ model, seed: 'benchmark' }), new Uint8Array(size)];
  const clock = cpuClock();
  for (let done = 0; done < TIMED_BYTES; done += size) generator.fill(target);
  return TIMED_BYTES / 1e6 / clock();
}

export async function run([model]: string[]): Promise<void> {
  for (const size of [2 ** 12, 2 ** 16, 2 ** 22]) {
    const [ours, first, philox] = await race([
      (): Promise<number> => fillRate(model, size),
      (): Promise<number> => fillRate('gan-v1', size),
      (): number => philoxRate(size),
    ]);
    const row = { work: `Seeded fill, ${size / 1024} KiB`, unit: 'MB/s', ours };
    report({ ...row, peerName: 'gan-v1', peer: first, target: 1.5 });
    report({ ...row, peerName: "NumPy's Philox", peer: philox || undefined, target: 2 });
  }
}
