import type { Architecture } from '../architecture.ts';
import { coupling } from './coupling.ts';

/** By the name that model folders store. */
export const ARCHITECTURES: Map<string, Architecture> = new Map<string, Architecture>([['coupling', coupling]]);
