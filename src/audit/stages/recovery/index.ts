import type { Stage } from '../stage.ts';
import type { RecoverySections } from './work.ts';

export const recovery: Stage<'recovery', unknown, RecoverySections> = {
  name: 'recovery',
  flags: {},
  work: async () => (await import('./work.ts')).work,
  view: async () => (await import('./view.ts')).view,
};
