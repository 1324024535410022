// Sections 5.1.1 to 5.1.11: the 19 statistics that are compared between the samples and their shuffles.
import { createHash } from 'node:crypto';
import { loadKernel } from '../../../kernels/load.ts';
import { mean } from '../../../math/numbers.ts';
import { createCompressionMeter } from './compression.ts';

interface Kernel {
  SEED: WebAssembly.Global<'i32'>;
  longestRun: WebAssembly.Global<'i32'>;
  setMarks: WebAssembly.Global<'i32'>;
  longestCollision: WebAssembly.Global<'i32'>;
  reserve(bytes: number): number;
  shuffle(samples: number, length: number): void;
  markHighs(samples: number, length: number, threshold: number, marks: number): void;
  markRises(samples: number, length: number, marks: number): void;
  convertBits(marks: number, length: number, weights: number): void;
  countRuns(marks: number, length: number): number;
  excursion(samples: number, length: number, mean: number, spread: number): number;
  collide(samples: number, length: number): number;
  periodicity(samples: number, length: number, lag: number): number;
  covariance(samples: number, length: number, lag: number): number;
}

export interface Statistic {
  /** As NIST's program prints it. */
  name: string;
  title: string;
  /** It costs a hundred times as much as a shuffle. */
  isSlow?: boolean;
  /** Its value for the deck's present order. */
  measure(): number;
}

export interface Deck {
  statistics: Statistic[];
  shuffle(): void;
}

const LAGS: number[] = [1, 2, 8, 16, 32];

/** A copy of the samples that can be shuffled and measured. `values` are those that occur, ascending: two or more. */
export function createDeck(original: Uint8Array, values: number[]): Deck {
  const { length } = original;
  const isBinary = values.length === 2;
  const byteCount = Math.ceil(length / 8);
  const kernel = loadKernel<Kernel>('sp800-90b-iid');
  const [samples, highs, rises, weights] = [length, byteCount, byteCount, byteCount].map(kernel.reserve);
  const memory = new Uint8Array(kernel.memory.buffer);
  const order = memory.subarray(samples, samples + length);
  order.set(original);
  // Seeded by the samples themselves, so that a verdict repeats, and no one order of shuffles is always used.
  memory.set(createHash('sha512').update(original).digest(), kernel.SEED.value);

  const average = mean(original);
  const spread = values[values.length - 1] - values[0];
  // A sample is at or above the median when it is at least the higher of the middle two.
  const threshold = isBinary ? values[1] : original.toSorted()[length >> 1];
  // Binary data go through conversion I for most statistics, and through conversion II for collisions.
  const [series, colliding, seriesLength] = isBinary ? [weights, highs, byteCount] : [samples, samples, length];
  const compressedLength = createCompressionMeter(length);

  function mark(): void {
    kernel.markHighs(samples, length, threshold, highs);
    if (isBinary) kernel.convertBits(highs, length, weights);
  }

  function runsOf(marks: number, count: number): { runs: number; longest: number; commoner: number } {
    const runs = kernel.countRuns(marks, count);
    const set = kernel.setMarks.value;
    return { runs, longest: kernel.longestRun.value, commoner: Math.max(set, count - set) };
  }

  function directions(): ReturnType<typeof runsOf> {
    kernel.markRises(series, seriesLength, rises);
    return runsOf(rises, seriesLength - 1);
  }

  function collisions(): { average: number; longest: number } {
    return { average: kernel.collide(colliding, seriesLength), longest: kernel.longestCollision.value };
  }

  const statistic = (name: string, title: string, measure: () => number): Statistic => ({ name, title, measure });
  const atEachLag = (name: 'periodicity' | 'covariance', title: string): Statistic[] =>
    LAGS.map((lag) =>
      statistic(`${name}(${lag})`, `${title} at lag ${lag}`, () => kernel[name](series, seriesLength, lag)),
    );

  mark();
  return {
    statistics: [
      statistic('excursion', 'Excursion of the running sum', () => kernel.excursion(samples, length, average, spread)),
      statistic('numDirectionalRuns', 'Number of rising or falling runs', () => directions().runs),
      statistic('lenDirectionalRuns', 'Longest rising or falling run', () => directions().longest),
      statistic('numIncreasesDecreases', 'Number of rises or of falls', () => directions().commoner),
      statistic('numRunsMedian', 'Number of runs about the median', () => runsOf(highs, length).runs),
      statistic('lenRunsMedian', 'Longest run about the median', () => runsOf(highs, length).longest),
      statistic('avgCollision', 'Mean wait for a repeat', () => collisions().average),
      statistic('maxCollision', 'Longest wait for a repeat', () => collisions().longest),
      ...atEachLag('periodicity', 'Periodicity'),
      ...atEachLag('covariance', 'Covariance'),
      { ...statistic('compression', 'Compressed length', () => compressedLength(order)), isSlow: true },
    ],
    shuffle(): void {
      kernel.shuffle(samples, length);
      mark();
    },
  };
}
