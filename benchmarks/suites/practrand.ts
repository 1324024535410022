// PractRand on a model: `npm run bench -- practrand LIMIT [--model M] [--layers 3,4] [--streams plain,spawned] [--seed S]`.
import { parseArgs } from 'node:util';
import { loadModel } from '../../src/generator/model.ts';
import { BLOCK_STREAMS } from '../support/block-streams.ts';
import { cutModel } from '../support/cut-model.ts';
import { outcomeText, parseLength, practRand } from '../support/practrand.ts';

export async function run(args: string[]): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      model: { type: 'string' },
      layers: { type: 'string' },
      streams: { type: 'string', default: 'plain' },
      seed: { type: 'string', default: '0' },
    },
  });
  const limit = parseLength(positionals[0] ?? '1GB');
  const model = loadModel(values.model);
  const streams = values.streams.split(',');
  if (!streams.every((stream) => Object.hasOwn(BLOCK_STREAMS, stream))) {
    throw new Error(`choose streams from: ${Object.keys(BLOCK_STREAMS).join(', ')}`);
  }
  for (const layers of values.layers?.split(',').map(Number) ?? [undefined]) {
    const { network } = cutModel(model, layers);
    for (const stream of streams) {
      const title = `${model.info.name}, ${layers ?? 'all'} layers, ${stream}`;
      const result = await practRand(BLOCK_STREAMS[stream](network, values.seed), limit, (soFar) =>
        console.error(`${title}: ${outcomeText(soFar)} so far, ${soFar.flags.length} results flagged`),
      );
      console.log([`${title}: ${outcomeText(result)}`, ...result.flags].join('\n  '));
    }
  }
}
