import type { Stage } from '../stage.ts';
import type { Options, Sections } from './work.ts';

export const predictors: Stage<'predictors', Options, Sections> = {
  name: 'predictors',
  flags: {
    predictors: {
      usage: '--predictor <names>',
      help: 'run these predictors in place of the usual ones, such as lattice,online',
      value: 'list',
      needsStage: true,
    },
  },
  work: async () => (await import('./work.ts')).work,
  view: async () => (await import('./view.ts')).view,
};
