import type { Recipe } from './recipe.ts';

/** Each loads when it is chosen, so that listing them loads no TensorFlow.js. */
export const RECIPES: Map<string, () => Promise<Recipe>> = new Map([
  ['gan', async (): Promise<Recipe> => (await import('./gan/game.ts')).gan],
]);
