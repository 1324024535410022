// NIST SP 800-22 rev. 1a on one sequence at a time. Combining sequences into a verdict is the audit's job.
import { checkInteger } from '../../core/arguments.ts';
import { invalidArgument } from '../../core/error.ts';
import type { Outcome, PreparedTest } from './definition.ts';
import { MAX_SEQUENCE_BITS, resolveParameters, type Sp80022Parameters } from './parameters.ts';
import { TESTS, type TestName } from './registry.ts';
import { Sequence } from './sequence.ts';

export { MAX_SEQUENCE_BITS, resolveParameters } from './parameters.ts';
export type { Sp80022Parameters, TestName };

/** STS's names, in the order of its report. */
export const TEST_NAMES = Object.keys(TESTS) as readonly TestName[];

export interface BatteryOptions {
  parameters?: Partial<Sp80022Parameters>;
  /** The tests to run, in the order of their rows. All fifteen by default. */
  tests?: readonly TestName[];
}

/** One line of STS's report. */
export interface Row {
  test: TestName;
  /** Tells a test's rows apart: "reverse", "000000001", "x = -4". Empty for a test with one row. */
  label: string;
  /** Whether the sequence is long enough for the statistic to exist. If not, the row's p-value and tail bound are NaN. */
  applicable: boolean;
  /** Below this the p-value is only a rough approximation. The tail bound holds regardless. */
  recommendedBits: number;
}

/** One number a row, in fresh arrays. */
export interface SequenceResult {
  /** As STS computes them. Also NaN in the excursion rows of a walk with fewer than 500 cycles. */
  pValues: Float64Array;
  /** For verdicts: P(tailBound <= t) <= t for a perfect source, at every t. A number in every applicable row. */
  tailBounds: Float64Array;
}

export interface Battery {
  readonly bitCount: number;
  readonly rows: readonly Row[];
  /** Tests the first `bitCount` bits of `bytes`, most significant bit first. */
  run(bytes: Uint8Array): SequenceResult;
}

const NOT_APPLICABLE: Outcome = { pValue: NaN, tailBound: NaN };

function describeRows(test: TestName, bitCount: number, parameters: Sp80022Parameters): Row[] {
  if (!TEST_NAMES.includes(test)) throw invalidArgument('An SP 800-22 test', `one of ${TEST_NAMES.join(', ')}`, test);
  const definition = TESTS[test];
  const minimumBits = definition.minimumBits(parameters);
  const recommendedBits = Math.max(minimumBits, definition.recommendedBits(parameters));
  return (definition.labels?.(parameters) ?? ['']).map((label) => ({
    test,
    label,
    applicable: bitCount >= minimumBits,
    recommendedBits,
  }));
}

function prepareTests(rowsByTest: Row[][], sequence: Sequence, parameters: Sp80022Parameters): PreparedTest[] {
  return rowsByTest.map((rows): PreparedTest => {
    if (rows[0].applicable) return TESTS[rows[0].test].prepare(sequence, parameters);
    const outcomes = rows.map(() => NOT_APPLICABLE);
    return () => outcomes;
  });
}

/**
 * A battery for sequences of one length. Its tables and working memory are set up by the first run and kept, so
 * create it once and run it many times; one that is only asked for its `rows` costs next to nothing.
 */
export function createBattery(bitCount: number, options: BatteryOptions = {}): Battery {
  checkInteger('The sequence length in bits', bitCount, 1, MAX_SEQUENCE_BITS);
  const parameters = resolveParameters(options.parameters);
  const rowsByTest = [...new Set(options.tests ?? TEST_NAMES)].map((test) => describeRows(test, bitCount, parameters));
  const rows = rowsByTest.flat();
  let sequence: Sequence | undefined;
  let tests: PreparedTest[] | undefined;

  function run(bytes: Uint8Array): SequenceResult {
    sequence ??= new Sequence(bitCount);
    sequence.load(bytes);
    tests ??= prepareTests(rowsByTest, sequence, parameters);
    const pValues = new Float64Array(rows.length);
    const tailBounds = new Float64Array(rows.length);
    let row = 0;
    for (const test of tests) {
      for (const outcome of test()) {
        tailBounds[row] = outcome.tailBound;
        pValues[row++] = outcome.pValue;
      }
    }
    return { pValues, tailBounds };
  }

  return { bitCount, rows, run };
}
