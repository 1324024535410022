// Runs the built library with a fault planted at any step: before each statement, and at each turn of a loop.
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { build } from 'esbuild';
import ts from 'typescript';
import { projectRoot } from '../support/cli.ts';

/** A `vm` timeout runs no `catch` or `finally`, which only a function that is not `async` can meet. */
function withSteps(source) {
  const { factory } = ts;
  const step = () => factory.createExpressionStatement(factory.createIdentifier('step()'));
  const transformer = (context) => {
    const visit = (original) => {
      const node = ts.visitEachChild(original, visit, context);
      if (!ts.isBlock(node)) return node;
      return factory.updateBlock(node, [...node.statements.flatMap((statement) => [step(), statement]), step()]);
    };
    return (file) => ts.visitNode(file, visit);
  };
  const compilerOptions = { target: 'es2023' };
  return ts.transpileModule(source, { compilerOptions, transformers: { before: [transformer] } }).outputText;
}

/**
 * Bundles `entry`, after `mend` has changed its text. Each call of the result gives a fresh copy of its exports, whose
 * steps call `step`, and whose CSPRNG is `crypto`.
 */
export async function steppedBundle(entry, mend = (text) => text) {
  const stdin = { contents: entry, resolveDir: join(projectRoot, 'src') };
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    write: false,
    globalName: 'bundle',
    platform: 'node',
    format: 'iife',
  });
  return runInThisContext(`(step, crypto) => { ${withSteps(mend(outputFiles[0].text))}; return bundle; }`);
}

/** Lets `fault` strike once, at the step so many steps after `arm`. */
export function trigger() {
  let stepsLeft = Number.POSITIVE_INFINITY;
  let strike = () => {};
  return {
    step() {
      if (stepsLeft-- === 0) strike();
    },
    arm(steps, fault) {
      [stepsLeft, strike] = [steps, fault];
    },
    disarm() {
      stepsLeft = Number.POSITIVE_INFINITY;
    },
  };
}

/**
 * The model of a mix. The network's 32-bit words count up, below 2^31, and the pad's are all 2^31 + 2^30. So a word of
 * output shows whether it is wiped, unmixed or mixed twice, and which word of the network it holds.
 */
export const PAD_WORD = 0xc000_0000;
export const countingCrypto = {
  getRandomValues(pad) {
    new Uint32Array(pad.buffer, pad.byteOffset, pad.length / 4).fill(PAD_WORD);
    return pad;
  },
};

export function writeCounted(firstWord, target) {
  const view = new DataView(target.buffer, target.byteOffset);
  for (let at = 0; at < target.length; at += 4) view.setUint32(at, firstWord + at / 4 + 1, true);
}

/** Checks each word that reaches a caller. `untouched` is what the caller's own memory held, if it may still do so. */
export function ledger() {
  const seen = new Set();
  return (bytes, untouched) => {
    for (const word of new Uint32Array(Uint8Array.from(bytes).buffer)) {
      if (word === untouched) continue;
      if (word <= PAD_WORD) throw new Error(`the word ${word.toString(16)} is wiped or unmixed`);
      if (seen.has(word)) throw new Error(`the word ${word.toString(16)} is repeated`);
      seen.add(word);
    }
  };
}
