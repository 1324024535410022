// A stage of the audit, which is pushed each stretch and asked for its answer from time to time.
import { failures } from '../../audit/check.ts';
import { type AuditRun, startAudit } from '../../audit/engine.ts';
import type { StageName } from '../../audit/stages/registry.ts';
import { createInlineRunner } from '../../audit/tasks/inline-runner.ts';
import { capitalized } from '../../audit/wording.ts';
import { ROUND_FALSE_ALARMS } from '../gambler.ts';
import type { Attacker, Outcome, StreamTerms } from '../round.ts';

/** A look costs far more than a push. So it comes at each doubling, but no further apart than this. */
const MOST_SAMPLES_BETWEEN_LOOKS: number = 2 ** 22;

/** An audit ends at its first failure, or after `auditSamples`, since a long healthy past would dilute a new flaw. */
export function stageAttacker(stage: StageName, auditSamples: number, { description }: StreamTerms): Attacker {
  const options = { only: [stage], falseAlarmBudget: ROUND_FALSE_ALARMS, runner: createInlineRunner() };
  let run: AuditRun | undefined;
  let nextLook = 0;

  function dispose(): void {
    run?.close();
    run = undefined;
    nextLook = 0;
  }

  return {
    dispose,
    async play({ samples, fresh, isLast }): Promise<Outcome> {
      run ??= await startAudit({ description }, options);
      await run.push(samples.subarray(samples.length - fresh));
      if (run.samples < nextLook && !isLast) return { samples: fresh };
      nextLook = run.samples + Math.min(run.samples, MOST_SAMPLES_BETWEEN_LOOKS);
      const [failure] = failures((await run.look('glance')).checks);
      if (failure || run.samples >= auditSamples) dispose();
      return { samples: fresh, alarm: failure && `${capitalized(failure.cause ?? failure.finding)}.` };
    },
  };
}
