import { existsSync, readFileSync } from 'node:fs';
import * as tf from '@tensorflow/tfjs-core';
import { z } from 'zod';
import { NeurandError } from '../../sdk/error.ts';
import { writeAtomically } from '../write-atomically.ts';
import type { Metrics } from './recipe.ts';

export interface Progress {
  step: number;
  /** One row for each checkpoint so far. */
  log: Metrics[];
}

const checkpointSchema = z.object({
  run: z.string(),
  step: z.int().nonnegative(),
  log: z.array(z.record(z.string(), z.number())),
  /** Each variable's float32 values. */
  state: z.array(z.string()),
});

/** `run` describes the settings, so that a checkpoint resumes only the run that wrote it. */
export function saveCheckpoint(path: string, run: string, state: tf.Variable[], progress: Progress): void {
  const encoded = state.map((variable) => Buffer.from(new Float32Array(variable.dataSync()).buffer).toString('base64'));
  writeAtomically(path, JSON.stringify({ run, ...progress, state: encoded }));
}

function readCheckpoint(path: string, state: tf.Variable[], run: string): z.infer<typeof checkpointSchema> {
  const refuse = (reason: string, cause?: unknown): NeurandError =>
    new NeurandError('INVALID_MODEL', `${path} ${reason}; to start afresh, delete it or choose another folder`, {
      cause,
    });
  let saved: z.infer<typeof checkpointSchema>;
  try {
    saved = checkpointSchema.parse(JSON.parse(readFileSync(path, 'utf8')));
  } catch (cause) {
    throw refuse('is damaged', cause);
  }
  if (saved.run !== run) throw refuse(`belongs to a run with other settings, ${saved.run}`);
  if (state.some((variable, index) => Buffer.byteLength(saved.state[index] ?? '', 'base64') !== 4 * variable.size))
    throw refuse('has the wrong shape');
  return saved;
}

/** Loads the checkpoint into `state`, if there is one. */
export function restoreCheckpoint(path: string, run: string, state: tf.Variable[]): Progress {
  if (!existsSync(path)) return { step: 0, log: [] };
  const { step, log, state: encoded } = readCheckpoint(path, state, run);
  tf.tidy(() => {
    for (const [index, variable] of state.entries()) {
      const values = new Float32Array(new Uint8Array(Buffer.from(encoded[index], 'base64')).buffer);
      variable.assign(tf.tensor(values, variable.shape, variable.dtype));
    }
  });
  return { step, log };
}
