// Two `neurand serve` processes behind nginx on loopback, set up by deploy/nginx.conf.
import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { packagePath } from '../../src/files/package-path.ts';
import { CLI_PATH } from './programs.ts';

interface Ports {
  http: string;
  grpc: string;
}

async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** The shipped file, with only what an operator would change. */
function configuration(folder: string, port: number, [first, second]: Ports[], defaults: string): string {
  const values: Record<string, string> = {
    ':8080 ': `:${first.http} `,
    ':8081 ': `:${second.http} `,
    ':50051 ': `:${first.grpc} `,
    ':50052 ': `:${second.grpc} `,
    'listen 443': `listen 127.0.0.1:${port}`,
    '/etc/neurand': folder,
    '/var/log/nginx': folder,
  };
  const site = readFileSync(packagePath('deploy/nginx.conf'), 'utf8').replace(
    new RegExp(Object.keys(values).join('|'), 'g'),
    (shipped) => values[shipped],
  );
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((use) => `${use}_temp_path ${folder};`);
  return `daemon off; master_process off; pid ${folder}/pid; events {} http { access_log off; ${scratch.join(' ')} ${defaults}\n${site} }`;
}

async function kill(child: ChildProcess): Promise<void> {
  if (child.kill('SIGKILL')) await once(child, 'exit');
}

export class NginxCluster {
  readonly token: string = randomUUID();
  readonly folder: string = mkdtempSync(join(tmpdir(), 'neurand-'));
  /** The host and port of nginx, and its certificate, once started. */
  address: string = '';
  ca: string = '';
  readonly #models: string;
  readonly #replicas: ChildProcess[] = [];
  readonly ports: Ports[] = [];
  #nginx: ChildProcess | undefined;

  constructor(models: string = 'gan-v1') {
    this.#models = models;
  }

  dataDir(index: number): string {
    return join(this.folder, `replica-${index}`);
  }

  /** nginx listens a moment later, which a client's retries cover. `defaults` are directives for its `http` block. */
  async start(defaults: string = ''): Promise<void> {
    const request =
      'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=nginx ' +
      '-addext subjectAltName=IP:127.0.0.1,DNS:localhost -keyout tls.key -out tls.crt';
    execFileSync('openssl', request.split(' '), { cwd: this.folder, stdio: 'pipe' });
    this.ca = readFileSync(join(this.folder, 'tls.crt'), 'utf8');
    await Promise.all([this.startReplica(0), this.startReplica(1)]);
    const port = await freePort();
    const file = join(this.folder, 'nginx.conf');
    writeFileSync(file, configuration(this.folder, port, this.ports, defaults));
    this.#nginx = spawn('nginx', ['-c', file, '-e', 'stderr'], { stdio: ['ignore', 'ignore', 'inherit'] });
    await once(this.#nginx, 'spawn');
    this.address = `127.0.0.1:${port}`;
  }

  /** On the ports that it had before, if any. */
  async startReplica(index: number): Promise<void> {
    const { http, grpc } = this.ports[index] ?? { http: '0', grpc: '0' };
    const options = `--behind-tls-proxy --http-port ${http} --grpc-port ${grpc} --model ${this.#models} --log-level error`;
    const guard = ['--guard-cpu', '0', '--audit-cron', 'off', '--data-dir', this.dataDir(index)];
    const child = spawn(process.execPath, [CLI_PATH, 'serve', ...options.split(' '), ...guard], {
      env: { NEURAND_TOKENS: this.token },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    this.#replicas[index] = child;
    for await (const line of createInterface({ input: child.stdout })) {
      const ports = /http:\S+:(?<http>\d+) and grpc:\S+:(?<grpc>\d+)/.exec(line)?.groups;
      if (!ports) continue;
      this.ports[index] = { http: ports.http, grpc: ports.grpc };
      return;
    }
    throw new Error('a replica ended before it was ready');
  }

  killReplica(index: number): Promise<void> {
    return kill(this.#replicas[index]);
  }

  async stop(): Promise<void> {
    await Promise.all([...this.#replicas, this.#nginx].map((child) => child && kill(child)));
    rmSync(this.folder, { recursive: true, force: true });
  }
}
