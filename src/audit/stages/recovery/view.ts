import { z } from 'zod';
import { amount, text } from '../fields.ts';
import { defineView, type Panel, type StageView } from '../view.ts';
import type { RecoverySections } from './work.ts';

const schema = z.object({
  recovery: z
    .object({ generator: text, madeBy: text, confirmation: text, evidenceBits: amount, remedy: text })
    .optional(),
});

export const view: StageView<RecoverySections> = defineView(schema, ({ recovery }): Panel[] => {
  if (!recovery) return [];
  const items: Panel['items'] = [
    { kind: 'finding', text: `The generator is ${recovery.generator}. ${recovery.madeBy}`, isFlaw: true },
    {
      kind: 'note',
      text: `${recovery.confirmation} "neurand predict" prints the next values, where they can be told.`,
    },
    { kind: 'note', text: recovery.remedy },
  ];
  return [{ title: 'Generator', isLeading: true, items }];
});
