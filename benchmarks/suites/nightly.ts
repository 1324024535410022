// `nightly [MODEL] [--no-networks]`: the CPU time and memory of tonight's audit of a model, run as a server runs it.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { loadModel } from '../../src/generator/model.ts';
import { recordAudit } from '../../src/guard/record-audit.ts';
import { predictorsAt } from '../../src/predictors/registry.ts';

export async function run(args: string[]): Promise<void> {
  const { positionals, values } = parseArgs({
    args,
    allowPositionals: true,
    options: { 'no-networks': { type: 'boolean' } },
  });
  const predictors = values['no-networks'] ? predictorsAt('standard').map(({ name }) => name) : undefined;
  const dataDir = mkdtempSync(join(tmpdir(), 'neurand-'));
  const recording = recordAudit(loadModel(positionals[0]), {
    dataDir,
    workers: 1,
    predictors,
    onEvent: (): void => {},
  });
  const { report } = (await recording.finally(() => rmSync(dataDir, { recursive: true }))).audit;
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  console.log(report.summary);
  console.log(`Predictors: ${report.predictors?.map(({ name }) => name).join(', ')}`);
  console.log(
    `${((userCPUTime + systemCPUTime) / 1e6).toFixed(0)} CPU s, and a peak of ${(maxRSS / 1024).toFixed(0)} MiB`,
  );
}
