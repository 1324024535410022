// The Fourier transform of a real signal, for the audit's pictures. Lengths are made of 2, 3 and 5.
import { IMAGINARY, POINT, storePoint } from './sp800-22/complex';
import { LinePlan, outputAt, transformLine } from './sp800-22/line-fft';

export { reserve } from './sp800-22/memory';

export function planTransform(length: u32): LinePlan {
  return LinePlan.create(length);
}

/** `real` holds the signal, as f64, and is overwritten with the real parts of its transform. */
export function transform(plan: LinePlan, real: usize, imaginary: usize): void {
  for (let index: u32 = 0; index < plan.length; index++) {
    storePoint(plan.points + index * POINT, f64x2.splat(load<f64>(real + 8 * index)), f64x2.splat(0));
  }
  transformLine(plan);
  for (let frequency: u32 = 0; frequency < plan.length; frequency++) {
    const point = outputAt(plan, frequency);
    store<f64>(real + 8 * frequency, load<f64>(point));
    store<f64>(imaginary + 8 * frequency, load<f64>(point, IMAGINARY));
  }
}
