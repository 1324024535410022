import { loadKernel } from './load.ts';

interface Kernel {
  reserve(bytes: number): number;
  planTransform(length: number): number;
  transform(plan: number, real: number, imaginary: number): void;
}

/** Transforms of one length, made of 2, 3 and 5. Each result is overwritten by the next. */
export interface Fourier {
  realParts(signal: Float64Array): Float64Array;
  squaredMagnitudes(signal: Float64Array): Float64Array;
}

/** A shorter signal is padded with zeros. */
export function createFourier(length: number): Fourier {
  const kernel = loadKernel<Kernel>('fourier');
  const plan = kernel.planTransform(length);
  const addresses = [kernel.reserve(8 * length), kernel.reserve(8 * length)];
  const [real, imaginary] = addresses.map((address) => new Float64Array(kernel.memory.buffer, address, length));

  function realParts(signal: Float64Array): Float64Array {
    real.fill(0, signal.length).set(signal);
    kernel.transform(plan, real.byteOffset, imaginary.byteOffset);
    return real;
  }

  function squaredMagnitudes(signal: Float64Array): Float64Array {
    realParts(signal);
    for (let bin = 0; bin < length; bin++) real[bin] = real[bin] ** 2 + imaginary[bin] ** 2;
    return real;
  }

  return { realParts, squaredMagnitudes };
}

export function hannWindow(length: number): Float64Array {
  return new Float64Array(length).map((_, index) => Math.sin((Math.PI * index) / length) ** 2);
}
