import { audit } from '../../src/audit/index.ts';
import { createInlineRunner } from '../../src/audit/tasks/inline-runner.ts';

/** An audit by the stages that see a misreading soonest. */
export const judged = (input, options) =>
  audit(Buffer.from(input), { only: ['tokens', 'counts'], runner: createInlineRunner(), ...options });
