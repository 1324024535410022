// TestU01's BigCrush, a test at a time: `npm run bench -- bigcrush RESULTS_FILE [TESTS] [--model M] [--layers N]`.
// TESTS is a list such as 1-53,60. Those that the file settles are skipped, and without TESTS it is only summarised.
import { parseArgs } from 'node:util';
import { loadModel } from '../../src/generator/model.ts';
import { isComputed, isSuspect, type Standing, standing } from '../support/bigcrush-verdict.ts';
import { BLOCK_STREAMS } from '../support/block-streams.ts';
import { cpuClock } from '../support/cpu-clock.ts';
import { cutModel } from '../support/cut-model.ts';
import { appendResult, readResults } from '../support/results-file.ts';
import { runBigCrushTest, type TestOutput } from '../support/testu01.ts';

const EVERY_TEST: number[] = Array.from({ length: 106 }, (_, index) => index + 1);

interface Result extends TestOutput {
  weightsSha256: string;
  layers?: number;
  test: number;
  seed: string;
  bytes: number;
}

function parseTests(list: string): number[] {
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    if (!(EVERY_TEST.includes(first) && EVERY_TEST.includes(last) && first <= last)) {
      throw new Error(`${range} is not a test from 1 to ${EVERY_TEST.length}, or a range of them`);
    }
    return EVERY_TEST.slice(first - 1, last);
  });
}

function standingOf(test: number, results: Result[]): Standing {
  return standing(results.filter((result) => result.test === test).map(({ pValues }) => pValues));
}

function describe({ test, name, seed, pValues, bytes, cpuSeconds }: Result): string {
  const figures = pValues.filter(isComputed).map((pValue) => `${pValue}${isSuspect(pValue) ? ' (suspect)' : ''}`);
  return `${test} ${name}, seed ${seed}: p = ${figures.join(', ')}; ${(bytes / 1e9).toFixed(1)} GB, ${cpuSeconds} CPU s`;
}

function summarise(results: Result[]): void {
  const [passed, failed, due] = ['pass', 'fail', 'due'].map((wanted) =>
    EVERY_TEST.filter((test) => standingOf(test, results) === wanted),
  );
  const total = (field: 'bytes' | 'cpuSeconds'): number => results.reduce((sum, result) => sum + result[field], 0);
  const statistics = results.flatMap(({ pValues }) => pValues.filter(isComputed));
  console.log(
    `Of ${EVERY_TEST.length} tests, ${passed.length} passed, ${failed.length} failed and ${due.length} are due.`,
  );
  console.log(
    `${results.length} runs gave ${statistics.length} p-values, ${statistics.filter(isSuspect).length} of them suspect, ` +
      `on ${(total('bytes') / 1e9).toFixed(0)} GB in ${(total('cpuSeconds') / 60).toFixed(0)} CPU minutes.`,
  );
  const doubted = new Set(results.filter(({ pValues }) => pValues.some(isSuspect)).map(({ test }) => test));
  for (const result of results.filter(({ test }) => doubted.has(test))) console.log(`  ${describe(result)}`);
  if (failed.length > 0) console.log(`Failed: ${failed}`);
  if (due.length > 0) console.log(`Due: ${due}`);
}

export async function run(args: string[]): Promise<void> {
  const options = { model: { type: 'string' }, layers: { type: 'string' } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [path, tests] = positionals;
  if (path === undefined) throw new Error('give a results file, and the tests to run, such as 1-106');
  const layers = values.layers === undefined ? undefined : Number(values.layers);
  const { network, info } = cutModel(loadModel(values.model), layers);
  const { weightsSha256 } = info;
  const results = (): Result[] =>
    readResults<Result>(path).filter((result) => result.weightsSha256 === weightsSha256 && result.layers === layers);

  for (const test of tests === undefined ? [] : parseTests(tests)) {
    while (standingOf(test, results()) === 'due') {
      const seed = `bigcrush-${test}-${results().filter((result) => result.test === test).length + 1}`;
      const ourCpuSeconds = cpuClock();
      const output = await runBigCrushTest(test, BLOCK_STREAMS.plain(network, seed));
      const cpuSeconds = Math.round(output.cpuSeconds + ourCpuSeconds());
      const result: Result = { weightsSha256, layers, test, seed, ...output, cpuSeconds };
      appendResult(path, result);
      console.error(describe(result));
    }
  }
  summarise(results());
}
