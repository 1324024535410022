import type { Stage } from '../stage.ts';
import type { Sections } from './work.ts';

export const tokens: Stage<'tokens', unknown, Sections> = {
  name: 'tokens',
  flags: {},
  work: async () => (await import('./work.ts')).work,
  view: async () => (await import('./view.ts')).view,
};
