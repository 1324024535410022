import type { Stage } from '../stage.ts';
import type { Options, Sections } from './work.ts';

export const sp80090b: Stage<'sp800-90b', Options, Sections> = {
  name: 'sp800-90b',
  flags: {
    claim: {
      usage: '--claim <bits>',
      help: 'the min-entropy per sample to hold a raw source to (default: full entropy)',
      value: 'decimal',
      needsStage: true,
    },
    estimates: { usage: '--no-estimates', help: "leave out SP 800-90B's entropy estimates" },
  },
  work: async () => (await import('./work.ts')).work,
  view: async () => (await import('./view.ts')).view,
};
