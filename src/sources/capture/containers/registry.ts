import type { Container } from './container.ts';
import { numpy } from './numpy.ts';
import { REFUSED } from './refused.ts';
import { wav } from './wav.ts';

export const CONTAINERS: Container[] = [wav, numpy, ...REFUSED];
