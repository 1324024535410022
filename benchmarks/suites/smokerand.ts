// How much of each SmokeRand generator the default audit needs to fail it, beside PractRand on the same bytes.
// Both programs' sizes are kept in benchmarks/results. Delete a line there, or a file, to have it measured again.
import { packagePath } from '../../src/files/package-path.ts';
import { mean } from '../../src/math/numbers.ts';
import { outcomeText } from '../support/practrand.ts';
import { appendResult, readResults } from '../support/results-file.ts';
import { type AuditSize, auditSize } from '../support/smokerand/audit-sizes.ts';
import { collection, type Half } from '../support/smokerand/collection.ts';
import { practRandSizes } from '../support/smokerand/practrand-sizes.ts';

const RESULTS: string = packagePath('benchmarks/results/smokerand-audit.jsonl');
const HARD_LIMIT: number = 2 ** 32;
const TARGET_RATIO = 16;

interface Row extends AuditSize {
  half: Half;
  /** Null for a generator that PractRand does not fail by 1 GiB. */
  peerFailsAt: number | null;
}

function outcome(isMet: boolean): string {
  return isMet ? 'met' : 'MISSED';
}

function named(rows: Row[]): string {
  return rows.length === 0 ? '' : ` (${rows.map(({ name }) => name).join(', ')})`;
}

function summarize(title: string, rows: Row[]): void {
  const easy = rows.filter(({ peerFailsAt }) => peerFailsAt !== null);
  const late = easy.filter(({ failsAt, peerFailsAt }) => (failsAt ?? Infinity) > Number(peerFailsAt));
  const ratios = easy.flatMap(({ failsAt, peerFailsAt }) => (failsAt ? [Number(peerFailsAt) / failsAt] : []));
  const ratio = 2 ** mean(ratios.map(Math.log2));
  const hard = rows.filter(({ peerFailsAt }) => peerFailsAt === null);
  const passed = hard.filter(({ failsAt }) => failsAt === null);
  console.log(`${title}:
  PractRand fails ${easy.length} by 1 GiB; the audit is later on ${late.length}${named(late)} (target 0: ${outcome(late.length === 0)})
  It needs 1/${ratio.toFixed(0)} of PractRand's data in geometric mean (target 1/${TARGET_RATIO}: ${outcome(ratio >= TARGET_RATIO)})
  Of ${hard.length} more that SmokeRand's brief battery fails, it passes ${passed.length} at 4 GiB${named(passed)} (target at most half: ${outcome(2 * passed.length <= hard.length)})`);
}

/** Argument: `tuning`, to keep to that half of the collection. */
export async function run([chosen]: string[]): Promise<void> {
  const generators = collection().filter((generator) => chosen === undefined || generator.half === chosen);
  const peerSizes = await practRandSizes(generators);
  const known = new Map(readResults<AuditSize>(RESULTS).map((size) => [size.name, size]));
  const rows: Row[] = [];
  for (const { name, half, failsBrief } of generators) {
    const peerFailsAt = peerSizes.get(name) ?? null;
    if (peerFailsAt === null && !failsBrief) continue;
    const size = known.get(name) ?? (await auditSize(name, peerFailsAt ?? HARD_LIMIT));
    if (!known.has(name)) appendResult(RESULTS, size);
    rows.push({ ...size, half, peerFailsAt });
    const peer = outcomeText({ isBroken: peerFailsAt !== null, bytes: peerFailsAt ?? 2 ** 30 });
    const ours = outcomeText({ isBroken: size.failsAt !== null, bytes: size.failsAt ?? peerFailsAt ?? HARD_LIMIT });
    console.log(`${name} (${half}): PractRand ${peer}; the audit ${ours}${size.check ? `, in ${size.check}` : ''}`);
  }
  for (const half of new Set(rows.map((row) => row.half)))
    summarize(
      `The ${half} half`,
      rows.filter((row) => row.half === half),
    );
  summarize('All', rows);
}
