// TensorFlow.js patches modules and adds globals, so import this only in a thread or process of ours.
import { createRequire } from 'node:module';
import util from 'node:util';
import { isMainThread } from 'node:worker_threads';
import * as tf from '@tensorflow/tfjs-core';
// Under Node, it is tfjs-layers that registers the gradients of core's operations.
import '@tensorflow/tfjs-layers';
import { NeurandError } from '../core/error.ts';
import { patchNativeKernels } from './native-kernels.ts';
import { setNativeVariables } from './native-variables.ts';
import { patchWasmKernels } from './wasm-kernels.ts';

export type BackendName = 'wasm' | 'tfjs-node';

const NATIVE_PACKAGE = '@tensorflow/tfjs-node';
const require: NodeJS.Require = createRequire(import.meta.url);

let chosen: BackendName | undefined;

export function hasNativeBackend(): boolean {
  try {
    require.resolve(NATIVE_PACKAGE);
    return true;
  } catch {
    return false;
  }
}

function registerNative(): void {
  if (tf.findBackendFactory('tensorflow')) return;
  if (!hasNativeBackend())
    throw new NeurandError('NOT_FOUND', `back end tfjs-node needs: npm install ${NATIVE_PACKAGE}`);
  // tfjs-node calls these two, which Node 23 removed.
  Object.assign(util, { isArray: Array.isArray, isNullOrUndefined: (value: unknown): boolean => value == null });
  // A worker belongs to an audit, whose process may be someone else's program.
  if (isMainThread) setNativeVariables();
  try {
    require(NATIVE_PACKAGE);
  } catch (cause) {
    // As after `npm install --ignore-scripts`, which leaves its binary unbuilt.
    const remedy = `run \`npm rebuild ${NATIVE_PACKAGE}\`, or uninstall it to use wasm`;
    const reason = (cause as Error).message.split('\n')[0];
    throw new NeurandError('UNAVAILABLE', `tfjs-node is installed but does not load; ${remedy}: ${reason}`, { cause });
  }
  patchNativeKernels();
}

function registerWasm(): void {
  if (tf.findBackendFactory('wasm')) return;
  require('@tensorflow/tfjs-backend-wasm');
  patchWasmKernels();
}

/** Makes a back end current: tfjs-node when it is installed, otherwise wasm. */
export async function useBackend(name: BackendName = hasNativeBackend() ? 'tfjs-node' : 'wasm'): Promise<BackendName> {
  // Production mode silences banners on standard output, which carries results.
  tf.enableProdMode();
  if (name === 'wasm') registerWasm();
  else registerNative();
  if (!(await tf.setBackend(name === 'wasm' ? 'wasm' : 'tensorflow'))) {
    throw new NeurandError('UNAVAILABLE', `the ${name} back end failed to start`);
  }
  chosen = name;
  return name;
}

/** Keeps the back end that `useBackend` last chose, or else starts the default one. */
export async function ensureBackend(): Promise<BackendName> {
  return chosen ?? useBackend();
}
