// Our own attacks on a model's cuts: `npm run bench -- depth [--model M] [--layers 3,4] [--size 32MB] [--rounds 8]`.
// Each figure is log2 of a gambler's wealth: 18.5 fails an audit, and a perfect generator stays near or below zero.
import { parseArgs } from 'node:util';
import { createDistinguisher, type Distinguisher } from '../../src/distinguisher/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { range } from '../../src/math/numbers.ts';
import { cutModel } from '../support/cut-model.ts';
import { differencesBits, streamingBits, streamOf } from '../support/judges.ts';
import { parseLength } from '../support/practrand.ts';

const ALARM_BITS = 40;
const SEED = 'depth';

/** The first half of the rounds only learn, so that the losses of an early search do not hide a later win. */
function play(distinguisher: Distinguisher | undefined, rounds: number): string {
  if (!distinguisher) return 'does not apply';
  let [bits, pairs] = [0, 0];
  for (const round of range(rounds)) {
    const bets = distinguisher.round();
    if (round >= rounds >> 1) [bits, pairs] = [bits + bets.bits, pairs + bets.pairs];
  }
  const needed = Math.ceil((ALARM_BITS * pairs) / bits);
  const finding = bits > ALARM_BITS ? `, or ${ALARM_BITS} on ${needed}. ${distinguisher.weakness()}` : '';
  return `${bits.toFixed(0)} bits on ${pairs} pairs${finding}`;
}

export async function run(args: string[]): Promise<void> {
  const { values } = parseArgs({
    args,
    options: {
      model: { type: 'string' },
      layers: { type: 'string' },
      size: { type: 'string', default: '32MB' },
      rounds: { type: 'string', default: '8' },
    },
  });
  const model = loadModel(values.model);
  for (const layers of values.layers?.split(',').map(Number) ??
    range(model.manifest.shape[0]).map((last) => last + 1)) {
    const bytes = streamOf(cutModel(model, layers).network, SEED, parseLength(values.size));
    console.log(`${model.info.name}, ${layers} layers`);
    console.log(`  differences: ${(await differencesBits(bytes)).toFixed(0)} bits on ${values.size}`);
    console.log(`  streaming tests: ${streamingBits(bytes).toFixed(0)} bits on ${values.size}`);
    console.log(
      `  chosen counters: ${play(createDistinguisher(model, layers, { seed: SEED }), Number(values.rounds))}`,
    );
    console.log(
      `  related raw keys: ${play(createDistinguisher(model, layers, { seed: SEED, relatesKeys: true }), 1)}`,
    );
  }
}
