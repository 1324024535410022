import { toSeedBytes } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import { loadModel } from '../generator/model.ts';
import type { BackendName } from '../tensor/backend.ts';
import type { Recipe, RecipeOptions } from './recipe.ts';

/** Everything on a command line that shapes the weights. */
export interface RunOptions extends Omit<RecipeOptions, 'from'> {
  recipe: string;
  /** The name of a shipped model, or the path of a model folder. */
  from?: string;
  steps?: number;
  backend?: BackendName;
}

const FLAGS = ['variant', 'from', 'seed', 'layers', 'steps', 'backend'] as const;

/** Refuses what the recipe would ignore. */
export function toRecipeOptions({ takesLayers, variants, continues }: Recipe, options: RunOptions): RecipeOptions {
  const { recipe, seed, layers, variant } = options;
  toSeedBytes('seed', seed);
  for (const [name, isTaken] of Object.entries({ layers: takesLayers, variant: variants, from: continues })) {
    if (!isTaken && options[name as keyof RunOptions] !== undefined) {
      throw invalidArgument(name, `left out, since the recipe ${recipe} does not take it`);
    }
  }
  if (variant !== undefined && !variants?.includes(variant)) {
    throw invalidArgument('variant', `one of: ${variants?.join(', ')}`, variant);
  }
  const from = options.from === undefined ? undefined : loadModel(options.from);
  if (from && from.manifest.architecture !== continues) {
    throw invalidArgument('from', `a model of the architecture ${continues}`, from.manifest.architecture);
  }
  return { seed, layers, variant, from };
}

/** As one word of a POSIX shell. */
function quoted(text: string): string {
  return /^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function commandFor(options: RunOptions): string {
  const given = FLAGS.filter((name) => options[name] !== undefined);
  return ['neurand train', options.recipe, ...given.map((name) => `--${name} ${quoted(String(options[name]))}`)].join(
    ' ',
  );
}
