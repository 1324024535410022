// How long the server, and the short commands, take to start.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { get } from 'node:http';
import { packagePath } from '../../src/files/package-path.ts';
import { CLI_PATH } from '../support/programs.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';
import { BENCHMARK_TOKEN, startNeurand, startProcess } from '../support/servers.ts';

const COMMANDS: string[] = ['--help', 'bytes 32', 'inspect -', 'audit - --only counts', 'models'];
const CAPTURE_BYTES = 10_000;

async function timeToFirstByte(): Promise<number> {
  const start = performance.now();
  const server = await startNeurand();
  const headers = { authorization: `Bearer ${BENCHMARK_TOKEN}` };
  const [response] = await once(get(`${server.announced[0]}/v1/bytes?count=1`, { headers }), 'response');
  await once(response, 'data');
  const elapsed = performance.now() - start;
  await server.stop();
  return elapsed;
}

async function timeToLoadLibraries(): Promise<number> {
  const start = performance.now();
  const bare = await startProcess(process.execPath, [packagePath('dist/benchmarks/peers/bare-process.js')], /loaded/);
  const elapsed = performance.now() - start;
  await bare.stop();
  return elapsed;
}

function timeToExit(args: string[]): number {
  const start = performance.now();
  execFileSync(process.execPath, args, { input: args.includes('-') ? randomBytes(CAPTURE_BYTES) : undefined });
  return performance.now() - start;
}

async function compareCommands(): Promise<void> {
  const programs = [['--input-type=module', '--eval', ''], ...COMMANDS.map((line) => [CLI_PATH, ...line.split(' ')])];
  const [peer, ...times] = await race(programs.map((args) => (): number => timeToExit(args)));
  for (const [index, line] of COMMANDS.entries()) {
    report({
      work: `neurand ${line}`,
      unit: 'ms',
      ours: times[index],
      peerName: 'an empty module',
      peer,
      lowerIsBetter: true,
    });
  }
}

export async function run(): Promise<void> {
  await compareCommands();
  const [ours, peer] = await race([timeToFirstByte, timeToLoadLibraries]);
  const peerName = 'Node loading grpc-js and Hono';
  report({ work: 'Start to first byte', unit: 'ms', ours, peerName, peer, lowerIsBetter: true, target: 1 / 3 });
}
