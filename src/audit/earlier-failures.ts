import { failures } from './check.ts';
import type { AuditReport } from './report.ts';
import { figure } from './wording.ts';

type Checks = AuditReport['checks'];

function keyOf({ stage, name }: Checks[number]): string {
  return `${stage} ${name}`;
}

/** The first failure of each check. More data may dilute a flaw, but the budget for seeing it is already spent. */
export class EarlierFailures {
  readonly #first: Map<string, Checks[number]> = new Map();

  /** Takes the checks of a look at `samples`, and returns them with earlier failures in place of later passes. */
  merge(checks: Checks, samples: number): Checks {
    const merged = new Map(checks.map((check) => [keyOf(check), check]));
    for (const [key, failure] of this.#first) if (merged.get(key)?.outcome !== 'fail') merged.set(key, failure);
    const when = `in the first ${figure(samples)} samples`;
    for (const check of failures(checks).filter((check) => !this.#first.has(keyOf(check)))) {
      this.#first.set(keyOf(check), {
        ...check,
        finding: `${when}, ${check.finding}`,
        cause: `${when}, ${check.cause}`,
      });
    }
    return [...merged.values()];
  }
}
