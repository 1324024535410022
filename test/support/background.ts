import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { onTestFinished, vi } from 'vitest';

export const until = (condition) => vi.waitUntil(condition, { timeout: 60_000, interval: 20 });

/** A process that ends with the test. `log()` is all that it has printed. */
export function background(program, args, options) {
  const child = spawn(program, args, options);
  onTestFinished(() => child.kill('SIGKILL'));
  let printed = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (printed += text));
  const exit = once(child, 'close').then(([code]) => code);
  async function prints(text) {
    await until(() => printed.includes(text) || child.exitCode !== null);
    if (!printed.includes(text)) throw new Error(`${program} ended with: ${printed}`);
  }
  return { kill: (signal) => child.kill(signal), log: () => printed, exit, prints };
}

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
