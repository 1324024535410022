import type { Architecture } from '../architecture.ts';
import { coupling } from './coupling.ts';
import { paperGan } from './paper-gan.ts';
import { ppoAgent } from './ppo-agent.ts';
import { ring } from './ring.ts';

/** By the name that model folders store. */
export const ARCHITECTURES: Map<string, Architecture> = new Map<string, Architecture>([
  ['coupling', coupling],
  ['ring', ring],
  ['ppo-agent', ppoAgent],
  ['paper-gan', paperGan],
]);
