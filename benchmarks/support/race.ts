import { median } from '../../src/math/numbers.ts';

const ROUNDS = 5;

/** The median figure of each contender. They take turns, so that a slow spell of the machine hits all alike. */
export async function race(contenders: (() => number | Promise<number>)[]): Promise<number[]> {
  const figures: number[][] = contenders.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    for (const [index, measure] of contenders.entries()) figures[index].push(await measure());
  }
  // The first round only warms up.
  return figures.map((rounds) => median(rounds.slice(1)));
}

/** How much work `batch` does in a second, when each call does `workPerBatch`. */
export async function rate(workPerBatch: number, batch: () => unknown, seconds: number = 0.25): Promise<number> {
  const start = performance.now();
  let batches = 0;
  do {
    await batch();
    batches++;
  } while (performance.now() - start < 1000 * seconds);
  return (1000 * batches * workPerBatch) / (performance.now() - start);
}
