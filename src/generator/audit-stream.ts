import { type Seed, toSeedBytes } from '../core/arguments.ts';
import { ByteReader } from './byte-reader.ts';
import { auditKey } from './keys.ts';
import type { Model } from './model.ts';

/** The bare network under a key that no seed reaches, so an audit never sees served bytes. */
export function auditStream(model: Model, label: Seed): ByteReader {
  return new ByteReader(model.network(auditKey(toSeedBytes('label', label))));
}
