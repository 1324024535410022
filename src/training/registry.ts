import type { Recipe } from './recipe.ts';

/** Each loads when it is chosen, so that listing them loads no TensorFlow.js. */
export const RECIPES: Map<string, () => Promise<Recipe>> = new Map([
  ['gan', async (): Promise<Recipe> => (await import('./gan/game.ts')).gan],
  ['gan-contest', async (): Promise<Recipe> => (await import('./contest/contest.ts')).contest],
  ['gan-paper-predictive', async (): Promise<Recipe> => (await import('./paper-gan/recipes.ts')).predictive],
  ['gan-paper-discriminative', async (): Promise<Recipe> => (await import('./paper-gan/recipes.ts')).discriminative],
  ['ppo', async (): Promise<Recipe> => (await import('./ppo/recipes.ts')).ppo],
  ['ppo-paper', async (): Promise<Recipe> => (await import('./ppo/recipes.ts')).ppoPaper],
]);
