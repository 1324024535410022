import { randomFillSync } from 'node:crypto';
import { mixInPad } from './pad.ts';

function fillPad(pad: Uint8Array, count: number): void {
  randomFillSync(pad, 0, count);
}

/** XORs fresh bytes from this machine's CSPRNG into `bytes`, which makes them at least as unpredictable as those. */
export function mixInPlatformRandom(bytes: Uint8Array): void {
  mixInPad(bytes, fillPad);
}
