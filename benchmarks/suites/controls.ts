// The depths at which three attacks break gan-v1's recipe and its controls:
// `npm run bench -- controls FOLDER [--weights trained,untrained] [--seeds 0,1] [--attacks avalanche,audit]`.
// FOLDER keeps the models and the results, so the table can be filled in parts.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DEFAULT_MODEL_BYTES } from '../../src/audit/options.ts';
import { table } from '../../src/audit/text/table.ts';
import type { Model } from '../../src/generator/model.ts';
import { audit } from '../../src/index.ts';
import { avalanche } from '../support/avalanche.ts';
import { BLOCK_STREAMS } from '../support/block-streams.ts';
import { CONTROLS } from '../support/control-weights.ts';
import { cutModel } from '../support/cut-model.ts';
import { outcomeText, parseLength, practRand } from '../support/practrand.ts';
import { percent } from '../support/report.ts';
import { appendResult, readResults } from '../support/results-file.ts';

const PRACTRAND_LIMIT = '256MB';
const AVALANCHE_PAIRS: number = 2 ** 16;

interface Outcome {
  isBroken: boolean;
  detail: string;
}

interface Row {
  weights: string;
  seed: string;
  attack: string;
}

interface Result extends Row, Outcome {
  layers: number;
}

const ATTACKS: Record<string, (model: Model) => Promise<Outcome>> = {
  async practrand({ network }: Model): Promise<Outcome> {
    const result = await practRand(BLOCK_STREAMS.plain(network, '0'), parseLength(PRACTRAND_LIMIT));
    return { isBroken: result.isBroken, detail: outcomeText(result) };
  },
  async audit(model: Model): Promise<Outcome> {
    // A hundredth of the standard audit settles the gross cases.
    for (const bytes of [DEFAULT_MODEL_BYTES / 100, DEFAULT_MODEL_BYTES]) {
      const { verdict } = await audit({ model, bytes }, { estimates: false, workers: 1 });
      if (verdict === 'fail') return { isBroken: true, detail: `fails by ${bytes / 1e6} MB` };
    }
    return { isBroken: false, detail: `passes ${DEFAULT_MODEL_BYTES / 1e6} MB` };
  },
  async avalanche({ network }: Model): Promise<Outcome> {
    const { isBroken, worstBias } = avalanche(network, AVALANCHE_PAIRS);
    return { isBroken, detail: `bias ${percent(worstBias)}` };
  },
};

function chosen(list: string | undefined, choices: object): string[] {
  const names = list?.split(',') ?? Object.keys(choices);
  if (names.every((name) => Object.hasOwn(choices, name))) return names;
  throw new Error(`choose from: ${Object.keys(choices).join(', ')}`);
}

/** Goes deeper until the attack no longer breaks the cut. */
async function fillRow(path: string, row: Row, model: Model): Promise<Result[]> {
  const results = readResults<Result>(path).filter(
    ({ weights, seed, attack }) => weights === row.weights && seed === row.seed && attack === row.attack,
  );
  while (results.every(({ isBroken }) => isBroken) && results.length < model.manifest.shape[0]) {
    const layers = results.length + 1;
    const result = { ...row, layers, ...(await ATTACKS[row.attack](cutModel(model, layers))) };
    appendResult(path, result);
    results.push(result);
  }
  return results;
}

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      weights: { type: 'string' },
      attacks: { type: 'string' },
      seeds: { type: 'string', default: '0,1,2,3,4' },
    },
  });
  const [folder] = positionals;
  if (folder === undefined) throw new Error('give a folder for the models and the results');
  const attacks = chosen(values.attacks, ATTACKS);
  mkdirSync(folder, { recursive: true });
  const rows = [['Weights', ...attacks]];
  for (const weights of chosen(values.weights, CONTROLS)) {
    const deepestBroken: number[][] = attacks.map(() => []);
    for (const seed of values.seeds.split(',')) {
      const model = await CONTROLS[weights](seed, folder);
      for (const [index, attack] of attacks.entries()) {
        const results = await fillRow(join(folder, 'results.jsonl'), { weights, seed, attack }, model);
        console.log(
          `${weights} ${seed}, ${attack}: ${results.map(({ layers, detail }) => `${layers} ${detail}`).join('; ')}`,
        );
        deepestBroken[index].push(results.filter(({ isBroken }) => isBroken).length);
      }
    }
    rows.push([weights, ...deepestBroken.map((depths) => depths.join(' '))]);
  }
  console.log(['', `The deepest broken cut, for seeds ${values.seeds}:`, ...table(rows)].join('\n'));
}
