import type { Architecture } from '../architecture.ts';
import { paperGan } from './paper-gan.ts';
import { PORTABLE_ARCHITECTURES } from './portable.ts';
import { ppoAgent } from './ppo-agent.ts';

/** By the name that model folders store. */
export const ARCHITECTURES: Map<string, Architecture> = new Map<string, Architecture>([
  ...PORTABLE_ARCHITECTURES,
  ['ppo-agent', ppoAgent],
  ['paper-gan', paperGan],
]);
