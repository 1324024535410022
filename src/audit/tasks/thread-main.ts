// The entry point of a worker thread.
import { parentPort } from 'node:worker_threads';
import { keepHere, runTask } from './run-task.ts';
import type { Resident } from './task.ts';
import { movedBuffers, type Request, type Response } from './thread.ts';

const states: Map<number, Resident> = new Map();

function serve(request: Request): unknown {
  if ('task' in request) return runTask(request.task);
  if ('released' in request) return states.delete(request.released);
  if ('letter' in request) return states.get(request.state)?.send(request.letter);
  states.set(request.state, keepHere(request.stage, request.setup));
}

parentPort?.on('message', async ({ id, request }: { id: number; request: Request }) => {
  const respond = (response: Response): void => parentPort?.postMessage(response, movedBuffers(request, response));
  try {
    respond({ id, result: await serve(request) });
  } catch (error) {
    respond({ id, error });
  }
});
