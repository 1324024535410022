import type { Stage } from '../stage.ts';

export const streaming: Stage<'streaming'> = {
  name: 'streaming',
  flags: {},
  work: async () => (await import('./work.ts')).work,
  view: null,
};
