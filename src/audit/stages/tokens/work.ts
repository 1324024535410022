// The `tokens` stage: what the samples no longer show of tokens, and of rows that were drawn without replacement.
import type { Answer, Question, StageContext, StageRun, StageWork } from '../stage.ts';
import { type DrawsSection, judgeDraws } from './draws.ts';
import { judgeTokens, type TokensSection } from './tokens.ts';

/** Of the first values. They are held as text. */
const MOST_VALUES: number = 2 ** 18;

export interface Sections {
  tokens?: TokensSection;
  draws?: DrawsSection;
}

function start({ tokens, draws, written }: StageContext): StageRun<Sections> {
  return {
    push(): void {},
    async answer(question: Question): Promise<Answer<Sections>> {
      const values = question.kind !== 'glance' && (tokens || draws) ? (written?.(MOST_VALUES) ?? []) : [];
      if (values.length > 0 && tokens) return judgeTokens(values, tokens, question);
      if (values.length > 0 && draws) return judgeDraws(values, draws, question);
      return { checks: [], sections: {}, samplesRead: 0 };
    },
  };
}

export const work: StageWork<unknown, Sections> = { start };
