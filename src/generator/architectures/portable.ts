import type { Architecture } from '../architecture.ts';
import { coupling } from './coupling.ts';
import { ring } from './ring.ts';

/** These use nothing of Node. The build embeds their kernels and shipped models, so they run in any bundle. */
export const PORTABLE_ARCHITECTURES: Map<string, Architecture> = new Map<string, Architecture>([
  ['coupling', coupling],
  ['ring', ring],
]);
