// PractRand on a model's first layers: `npm run bench -- practrand [LIMIT] [DEPTHS] [MODEL]`, such as `32GB 3,4,6`.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { couplingNetwork, LAYER_WEIGHTS } from '../../src/generator/architectures/coupling.ts';
import { chunksOf, writeChunks } from '../../src/generator/chunks.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createSeededReader } from '../../src/generator/readers.ts';
import { isOnPath } from '../support/programs.ts';

const PROGRAM = 'RNG_test';

/** Prints every result that PractRand flags, and returns how the run ended. */
async function testStream(weights: Int16Array, limit: string): Promise<string> {
  const practRand = spawn(PROGRAM, ['stdin', '-tlmin', '1KB', '-tlmax', limit], { stdio: ['pipe', 'pipe', 'inherit'] });
  const reader = createSeededReader(couplingNetwork(weights), { seed: Buffer.from('0'), offset: 0n });
  // The stream is endless, so it always ends with a broken pipe.
  void writeChunks(
    chunksOf(reader),
    practRand.stdin.on('error', () => {}),
  );
  let length = 'no data';
  for await (const line of createInterface({ input: practRand.stdout })) {
    length = /^length= (.*?) \(/.exec(line)?.[1] ?? length;
    if (/ R= ?.* p ?[=~]/.test(line)) console.log(`  at ${length}: ${line.trim().replace(/ +/g, ' ')}`);
    if (line.includes('FAIL')) {
      practRand.kill();
      return `fails at ${length}`;
    }
  }
  return `clean to ${length}`;
}

export async function run([limit = '32GB', depths, modelName]: string[]): Promise<void> {
  if (!isOnPath(PROGRAM)) throw new Error(`PractRand's ${PROGRAM} is not on PATH`);
  const { info, weights } = loadModel(modelName);
  const everyDepth = Array.from({ length: weights.length / LAYER_WEIGHTS }, (_, layer) => layer + 1);
  for (const depth of depths?.split(',').map(Number) ?? everyDepth) {
    if (!everyDepth.includes(depth)) throw new Error(`${info.name} has no depth ${depth}`);
    console.log(
      `${info.name}, ${depth} layers: ${await testStream(weights.subarray(0, depth * LAYER_WEIGHTS) as Int16Array, limit)}`,
    );
  }
}
