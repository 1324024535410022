// The public face of the assessment. It imports only types, so that programs which never assess do not load it.
import type { CaptureInput } from '../sources/capture/index.ts';
import type { AssessOptions } from './options.ts';
import type { AssessmentReport } from './report.ts';

export type { AssessmentReport, AssessOptions };

/**
 * Estimates the min-entropy of a noise source from a capture of its raw samples (a path, bytes or a stream), by the
 * rules of NIST SP 800-90B. The same input always gives the same report.
 */
export async function assess(input: CaptureInput, options?: AssessOptions): Promise<AssessmentReport> {
  return (await import('./assess.ts')).assess(input, options);
}
