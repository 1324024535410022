export { STAGE_NAMES } from './registry.ts';
