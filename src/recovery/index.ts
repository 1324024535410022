// The public face of state recovery. It imports only types, so that programs which never predict do not load it.
import type { CaptureInput } from '../sources/capture/index.ts';
import type { Prediction, PredictOptions } from './predict.ts';

export type { Prediction, PredictOptions };

/**
 * Tells whether consecutive values come from a predictable generator, and if so gives the next ones as the input
 * writes them. The input is a capture (a path, bytes or a stream), or the values themselves.
 */
export async function predict(
  input: CaptureInput | (string | number | bigint)[],
  options?: PredictOptions,
): Promise<Prediction> {
  return (await import('./predict.ts')).predict(input, options);
}
