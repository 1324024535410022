import type { Stage } from '../stage.ts';
import type { Options, Sections } from './work.ts';

export const sp80022: Stage<'sp800-22', Options, Sections> = {
  name: 'sp800-22',
  flags: {
    sequenceBits: {
      usage: '--sequence-bits <count>',
      help: 'the length of an SP 800-22 sequence (default: 1000000)',
      value: 'whole number',
    },
    everySequence: {
      usage: '--every-sequence',
      help: 'run SP 800-22 on all of a long input, and not on 1,000 sequences spread over it',
    },
    parameters: {
      usage: '--parameter <name=value>',
      help: 'an SP 800-22 parameter, such as serialM=8',
      value: 'settings',
    },
    pValues: { usage: '--p-values', help: "list SP 800-22's rows, with every sequence's p-value", needsStage: true },
  },
  work: async () => (await import('./work.ts')).work,
  view: async () => (await import('./view.ts')).view,
};
