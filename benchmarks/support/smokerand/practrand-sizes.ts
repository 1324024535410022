// The size at which PractRand first fails each generator, measured once and kept in a results file.
import { packagePath } from '../../../src/files/package-path.ts';
import { practRand } from '../practrand.ts';
import { appendResult, readResults } from '../results-file.ts';
import { type Generator, outputOf } from './collection.ts';

const RESULTS: string = packagePath('benchmarks/results/smokerand-practrand.jsonl');
export const PRACTRAND_LIMIT: number = 2 ** 30;
const LEAST_BYTES = 1024;
/** A generator that the table lists above this is taken to pass `PRACTRAND_LIMIT`, without a run. */
const TRUSTED_ABOVE: number = 4 * PRACTRAND_LIMIT;

interface PractRandSize {
  name: string;
  /** Null when it passed `PRACTRAND_LIMIT`. */
  failsAt: number | null;
  /** The first few tests that failed. */
  tests: string[];
}

/** Reports cost up to a second each, so they start just under the listed size, and go lower only if that fails. */
async function measure({ name, listedBytes }: Generator): Promise<PractRandSize> {
  let size: PractRandSize = { name, failsAt: null, tests: [] };
  let limit = PRACTRAND_LIMIT;
  let from = Math.min(limit, Math.max(LEAST_BYTES, (listedBytes ?? Infinity) / 2));
  while (limit >= LEAST_BYTES) {
    const { isBroken, bytes, flags } = await practRand(outputOf(name), limit, undefined, [from]);
    if (!isBroken) break;
    const tests = flags.filter((flag) => flag.includes('FAIL')).map((flag) => flag.split(' ')[2]);
    size = { name, failsAt: bytes, tests: tests.slice(0, 3) };
    if (bytes > from) break;
    [limit, from] = [from / 2, Math.max(LEAST_BYTES, from / 8)];
  }
  return size;
}

/** By name. Measures those that the results file lacks. */
export async function practRandSizes(generators: Generator[]): Promise<Map<string, number | null>> {
  const sizes = new Map(readResults<PractRandSize>(RESULTS).map(({ name, failsAt }) => [name, failsAt]));
  const quickestFirst = generators.toSorted(
    (a, b) => (a.listedBytes ?? TRUSTED_ABOVE) - (b.listedBytes ?? TRUSTED_ABOVE),
  );
  for (const generator of quickestFirst) {
    if (sizes.has(generator.name) || (generator.listedBytes ?? 0) > TRUSTED_ABOVE) continue;
    const size = await measure(generator);
    appendResult(RESULTS, size);
    sizes.set(size.name, size.failsAt);
  }
  return sizes;
}
