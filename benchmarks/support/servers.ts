import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { CLI_PATH } from './programs.ts';

export const BENCHMARK_TOKEN = 'benchmark-token-0123456789abcdef';

export interface ServerProcess {
  /** The groups of the line that announced it. */
  announced: string[];
  stop(): Promise<void>;
}

async function stop(child: ChildProcess): Promise<void> {
  if (child.kill()) await once(child, 'exit');
}

/** Starts a program, and waits for a line of its output that matches `ready`. */
export async function startProcess(
  program: string,
  args: string[],
  ready: RegExp,
  env?: object,
): Promise<ServerProcess> {
  const child = spawn(program, args, { env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'inherit'] });
  for await (const line of createInterface({ input: child.stdout })) {
    const match = ready.exec(line);
    if (match) return { announced: match.slice(1), stop: (): Promise<void> => stop(child) };
  }
  throw new Error(`${program} ended before it was ready`);
}

/** As in production, with a token and the guard on, but with a scratch data directory. Announces its HTTP URL, then its gRPC URL. */
export async function startNeurand(options: string[] = []): Promise<ServerProcess> {
  const dataDir = mkdtempSync(join(tmpdir(), 'neurand-'));
  const args = [CLI_PATH, 'serve', '--host', '127.0.0.1', '--http-port', '0', '--grpc-port', '0', ...options];
  const env = { NEURAND_TOKENS: BENCHMARK_TOKEN, NEURAND_DATA_DIR: dataDir, NEURAND_LOG_LEVEL: 'warn' };
  const { announced, stop } = await startProcess(process.execPath, args, /(http:\S+) and (grpc:\S+)/, env);
  return { announced, stop: (): Promise<void> => stop().then(() => rmSync(dataDir, { recursive: true })) };
}
