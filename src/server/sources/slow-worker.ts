import { workerData } from 'piscina';
import { toModel } from '../../generator/model.ts';

interface SlowRead {
  key: Uint8Array;
  offset: bigint;
  byteCount: number;
}

const { network } = toModel(workerData);

export function readSlowly({ key, offset, byteCount }: SlowRead): Uint8Array {
  const bytes = new Uint8Array(byteCount);
  network(key)(offset, bytes);
  return bytes;
}
