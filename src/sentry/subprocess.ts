// Workers that attack and audit are processes, not threads: a process has a CPU clock and a priority of its own, can be killed
// in the middle of anything, and cannot take its parent down with it.
import { type ChildProcess, fork } from 'node:child_process';
import { on } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../files/package-path.ts';

type Message<Reply> = { progress: number } | { reply: Reply } | { failure: string };

interface AskOptions {
  signal: AbortSignal;
  timeoutMs: number;
  onProgress?(share: number): void;
}

/** Answers one request at a time. After a rejection it is of no further use. */
export class Subprocess<Request extends object, Reply> {
  /** Says how it ended. */
  readonly ended: Promise<string>;
  readonly #child: ChildProcess;

  /** `script` is a path inside dist/src, of a file that calls `answerRequests`. */
  constructor(script: string) {
    this.#child = fork(packagePath('dist/src', script), {
      // V8's helper threads would wake on the core that serves requests. The host's flags, such as --inspect, are left out.
      execArgv: ['--single-threaded-gc', '--v8-pool-size=1'],
      serialization: 'advanced',
      stdio: ['pipe', 'ignore', 'inherit', 'ipc'],
    });
    this.ended = new Promise((resolve) => {
      this.#child.on('exit', (code, signal) => resolve(signal ? `died of ${signal}` : `exited with code ${code}`));
      this.#child.on('error', ({ message }) => resolve(`failed: ${message}`));
    });
  }

  /** Undefined if it could not be started. */
  get pid(): number | undefined {
    return this.#child.pid;
  }

  async ask(request: Request, { signal, timeoutMs, onProgress }: AskOptions): Promise<Reply> {
    signal.throwIfAborted();
    if (!this.#child.connected) throw new Error(`the worker ${await this.ended}`);
    const stopWaiting = new AbortController();
    const giveUp = (): void => stopWaiting.abort(signal.reason);
    const timer = setTimeout(
      () => stopWaiting.abort(new Error(`the worker hung for ${timeoutMs / 1000} s`)),
      timeoutMs,
    );
    signal.addEventListener('abort', giveUp);
    try {
      // Sending fails only if the worker has gone, which `ended` explains better.
      this.#child.send(request, () => {});
      for await (const [event] of on(this.#child, 'message', { signal: stopWaiting.signal, close: ['disconnect'] })) {
        const message: Message<Reply> = event;
        if ('reply' in message) return message.reply;
        if ('failure' in message) throw new Error(`the worker failed: ${message.failure}`);
        onProgress?.(message.progress);
      }
      throw new Error(`the worker ${await this.ended}`);
    } catch (error) {
      throw stopWaiting.signal.reason ?? error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener('abort', giveUp);
    }
  }

  async stop(): Promise<void> {
    this.#child.kill('SIGKILL');
    await this.ended;
  }
}

export function answerRequests<Request, Reply>(
  answer: (request: Request, onProgress: (share: number) => void) => Promise<Reply>,
): void {
  const send = (message: Message<Reply>): unknown => process.send?.(message, () => {});
  new Worker(packagePath('dist/src/sentry/orphan-watch.js')).unref();
  // Ctrl-C and service managers signal the whole group, but the guard must outlast the server's draining.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => {});
  process.on('message', (request: Request) =>
    answer(request, (progress) => send({ progress })).then(
      (reply) => send({ reply }),
      (error: Error) => send({ failure: error.message }),
    ),
  );
}
