// The size at which the default audit first fails a generator. A stage keeps its share of the false-alarm budget when
// others are left out, so a failure by one is a failure of the default audit, and the cheapest is asked first.
import { failures } from '../../../src/audit/check.ts';
import { type AuditOptions, type AuditReport, audit } from '../../../src/audit/index.ts';
import { createInlineRunner } from '../../../src/audit/tasks/inline-runner.ts';
import { outputOf } from './collection.ts';

const LEAST_POWER = 8;
/** From here up an audit looks at each doubling by itself. */
const LOOKS_FROM_POWER = 20;
/** What the other stages get, if the streaming stage alone falls short. */
const WHOLE_AUDIT_BYTES: number = 2 ** 22;

export interface AuditSize {
  name: string;
  /** Null when it passed all that was tried. */
  failsAt: number | null;
  /** The most telling check that failed. */
  check?: string;
}

/** Undefined if the first `size` bytes pass. */
async function failureWithin(name: string, size: number, only?: AuditOptions['only']): Promise<AuditSize | undefined> {
  const options = {
    format: 'binary',
    bits: 8,
    size,
    only,
    stopsAtFailure: true,
    runner: createInlineRunner(),
  } as const;
  const { verdict, input, checks }: AuditReport = await audit(outputOf(name), options);
  if (verdict !== 'fail') return undefined;
  const [worst] = failures(checks);
  return { name, failsAt: input.samples, check: `${worst.stage}: ${worst.name}` };
}

/** Tries powers of two up to `limit`. */
export async function auditSize(name: string, limit: number): Promise<AuditSize> {
  let found: AuditSize | undefined;
  for (let [low, high] = [LEAST_POWER, LOOKS_FROM_POWER]; low <= high; ) {
    const middle = Math.ceil((low + high) / 2);
    const failure = await failureWithin(name, 2 ** middle, ['streaming']);
    if (failure) [found, high] = [failure, middle - 1];
    else low = middle + 1;
  }
  if (!found) found = await failureWithin(name, limit, ['streaming']);
  if (!found || Number(found.failsAt) > limit)
    found = (await failureWithin(name, Math.min(limit, WHOLE_AUDIT_BYTES))) ?? found;
  return found ?? { name, failsAt: null };
}
