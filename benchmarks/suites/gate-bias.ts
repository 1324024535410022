// The flaw of gan-v1's gate: `npm run bench -- gate-bias [SIZE] [--layers 4,5,6] [--seed S]`. docs/models.md derives it.
// One probe, chosen beforehand, reads each cut and then a CSPRNG.
import { parseArgs } from 'node:util';
import { ByteReader } from '../../src/generator/byte-reader.ts';
import { recordFinding } from '../../src/generator/card.ts';
import { chunksOf } from '../../src/generator/chunks.ts';
import { seedKey } from '../../src/generator/keys.ts';
import { loadModel } from '../../src/generator/model.ts';
import { probesAt, WAVES } from '../../src/predictors/differences/probes.ts';
import { DifferenceSearch, LANES } from '../../src/predictors/differences/search.ts';
import { csprngChunks } from '../support/csprng-chunks.ts';
import { cutModel } from '../support/cut-model.ts';
import { parseLength } from '../support/practrand.ts';

/** The XOR of the top bytes of two units that lie two apart. */
const PROBE = probesAt([4], WAVES.slice(0, 1), [1]).filter(({ isXor }) => isXor);

function biasIn(chunks: Iterable<Uint8Array>): string {
  const search = new DifferenceSearch(PROBE, Number.POSITIVE_INFINITY, LANES);
  for (const chunk of chunks) search.read(chunk);
  const [{ power, byte }] = search.findings(0);
  const chance = Math.min(1, LANES * Math.exp(-power)).toPrecision(1);
  return `power ${power.toFixed(1)} at byte ${byte} of a block, p about ${chance}`;
}

export async function run(args: string[]): Promise<void> {
  const options = { layers: { type: 'string', default: '6' }, seed: { type: 'string', default: '0' } } as const;
  const { values, positionals } = parseArgs({ args, allowPositionals: true, options });
  const [length = '32GB'] = positionals;
  const size = parseLength(length);
  const model = loadModel('gan-v1');
  for (const layers of values.layers.split(',').map(Number)) {
    const keystream = cutModel(model, layers).network(seedKey(Buffer.from(values.seed)));
    const bias = biasIn(chunksOf(new ByteReader(keystream), BigInt(size)));
    console.log(`gan-v1, ${layers} layers: ${bias}`);
    // Only the run with every default goes on the card, so that a shorter trial cannot replace it.
    if (args.length === 0) {
      const result = `All ${layers} layers, on ${length} of one stream: ${bias}`;
      recordFinding(model, { name: "The gate's bias", result, command: 'npm run bench -- gate-bias' });
    }
  }
  console.log(`AES-256-CTR: ${biasIn(csprngChunks(values.seed, size))}`);
}
