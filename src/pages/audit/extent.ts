import { extentOf } from '../../audit/wording.ts';
import { badge } from '../components/layout.ts';
import type { Markup } from '../components/markup.ts';

export function extent(shown: number, samples: number): Markup {
  return badge('plain', extentOf(shown, samples));
}
