// The false-alarm control: `predictors-control [CAPTURES] [BYTES]` sets the default predictors on CSPRNG captures.
import { audit } from '../../src/audit/index.ts';
import type { PredictorResult } from '../../src/audit/stages/predictors/work.ts';
import { createWorkerPool } from '../../src/audit/tasks/worker-pool.ts';

export async function run([captures = '200', bytes = '125000']: string[]): Promise<void> {
  const runner = createWorkerPool();
  const results: PredictorResult[] = [];
  for (let seed = 1; seed <= Number(captures); seed++) {
    const report = await audit(
      { source: `csprng:seed=${seed}`, bytes: Number(bytes) },
      { only: ['predictors'], runner },
    );
    results.push(...(report.predictors ?? []));
    if (seed % 20 === 0) console.error(`${seed} of ${captures}`);
  }
  await runner.close();
  console.log(`${captures} captures of ${bytes} bytes; chance is ${100 / 256}%`);
  for (const name of new Set(results.map((result) => result.name))) {
    const own = results.filter((result) => result.name === name);
    const trials = own.reduce((sum, result) => sum + result.trials, 0);
    const hits = own.reduce((sum, result) => sum + result.accuracy * result.trials, 0);
    const leastP = Math.min(...own.map(({ pValue }) => pValue));
    const breaks = own.filter(({ broken }) => broken).length;
    console.log(
      `${name}: ${breaks} breaks; ${((100 * hits) / trials).toFixed(4)}% of ${trials} guesses; least p-value ${leastP.toPrecision(2)}`,
    );
  }
}
