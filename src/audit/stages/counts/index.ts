import type { Stage } from '../stage.ts';

export const counts: Stage<'counts'> = {
  name: 'counts',
  flags: {},
  work: async () => (await import('./work.ts')).work,
  view: null,
};
