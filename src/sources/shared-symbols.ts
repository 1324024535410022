import { allocateSymbols, type Symbols } from './samples.ts';

/** Symbols that worker threads can read in place. A page of them costs nothing until it is written. */
export function sharedSymbols(bitsPerSample: number, bytes: number): Symbols {
  const Type = allocateSymbols(bitsPerSample, 0).constructor as new (buffer: SharedArrayBuffer) => Symbols;
  return new Type(new SharedArrayBuffer(bytes));
}
