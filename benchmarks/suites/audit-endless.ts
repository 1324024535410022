// The default audit of one very long CSPRNG input, which must pass at every doubling and at its end.
import { type AuditReport, audit } from '../../src/audit/index.ts';
import { byteFigure, probability } from '../../src/audit/wording.ts';
import { cpuClock } from '../support/cpu-clock.ts';
import { csprngChunks } from '../support/csprng-chunks.ts';

/** Argument: the size in GB. */
export async function run([gigabytes = '100']: string[]): Promise<void> {
  const cpuSeconds = cpuClock();
  function show({ verdict, input, checks }: AuditReport): void {
    const { name, pValue } = checks.reduce((kept, check) => ((check.pValue ?? 1) < (kept.pValue ?? 1) ? check : kept));
    const cost = `${cpuSeconds().toFixed(0)} s of CPU, peak ${((process.resourceUsage().maxRSS * 1024) / 1e6).toFixed(0)} MB`;
    console.log(`${byteFigure(input.samples)}: ${verdict}; least p ${probability(pValue ?? 1)}, in ${name}; ${cost}`);
  }
  async function* input(): AsyncGenerator<Uint8Array> {
    yield* csprngChunks('endless', Number(gigabytes) * 1e9);
  }
  const report = await audit(input(), { onLook: show });
  show(report);
  console.log(`${report.summary} (target a pass: ${report.verdict === 'pass' ? 'met' : 'MISSED'})`);
}
