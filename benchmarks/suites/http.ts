import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { isOnPath } from '../support/programs.ts';
import { race } from '../support/race.ts';
import { report } from '../support/report.ts';
import { BENCHMARK_TOKEN, type ServerProcess, startNeurand, startProcess } from '../support/servers.ts';

const VAULT_ADDRESS = '127.0.0.1:18200';
const VAULT_TOKEN = 'benchmark';

async function requestRate(...args: string[]): Promise<number> {
  const { stdout } = await promisify(execFile)('wrk', ['-t1', '-c16', '-d2s', ...args]);
  if (/Non-2xx|Socket errors/.test(stdout)) throw new Error(`requests failed:\n${stdout}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
}

/** In memory, with no audit log: as fast as Vault gets. */
function startVault(): Promise<ServerProcess> {
  const flags = [`-dev-listen-address=${VAULT_ADDRESS}`, `-dev-root-token-id=${VAULT_TOKEN}`, '-dev-no-store-token'];
  return startProcess('vault', ['server', '-dev', '-log-level=error', ...flags], /Root Token/);
}

export async function run(): Promise<void> {
  if (!isOnPath('wrk')) {
    console.log('HTTP, 1 KiB: wrk is not on PATH');
    return;
  }
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  const servers: ServerProcess[] = [await startNeurand()];
  try {
    const ourUrl = `${servers[0].announced[0]}/v1/bytes?count=1024`;
    const contenders = [(): Promise<number> => requestRate('-H', `Authorization: Bearer ${BENCHMARK_TOKEN}`, ourUrl)];
    if (isOnPath('vault')) {
      servers.push(await startVault());
      const script = join(folder, 'post.lua');
      writeFileSync(script, 'wrk.method = "POST"');
      const url = `http://${VAULT_ADDRESS}/v1/sys/tools/random/1024`;
      contenders.push(() => requestRate('-s', script, '-H', `X-Vault-Token: ${VAULT_TOKEN}`, url));
    }
    const [ours, peer] = await race(contenders);
    report({ work: 'HTTP, 1 KiB, wrk -t1 -c16', unit: 'requests/s', ours, peerName: 'Vault', peer, target: 3 });
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true });
  }
}
