// `guard-soak [MINUTES]`: a server with the shipped models and the default guard runs under light traffic. Then faults
// are put into its gan-v1, which is why it runs in this process.
import { type ChildProcess, execFileSync } from 'node:child_process';
import { subscribe } from 'node:diagnostics_channel';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from '../../sdk/index.ts';
import { loadModel, type Model, shippedModelNames } from '../../src/generator/model.ts';
import { modelFiles } from '../../src/generator/model-folder.ts';
import type { Network } from '../../src/generator/network.ts';
import { foldersOf } from '../../src/guard/data-dir.ts';
import { liftQuarantine } from '../../src/guard/quarantine/files.ts';
import { startServer } from '../../src/server/start-server.ts';
import type { Health } from '../../src/wire/evidence.ts';
import { percent } from '../support/report.ts';

const PERIODS = 6;
const TARGET_SECONDS = 60;
/** Past the bytes that are rechecked, so that only the adversary can find the fault. */
const FAULT_FROM: number = 2 ** 15;

type Client = ReturnType<typeof createClient>;

interface Session {
  client: Client;
  dataDir: string;
  warnings: string[];
}

async function withServer(models: Model[], work: (session: Session) => Promise<void>): Promise<void> {
  const dataDir = mkdtempSync(join(tmpdir(), 'neurand-'));
  const warnings: string[] = [];
  const logDestination = { write: (line: string): unknown => warnings.push(line) };
  const ports = { httpPort: 0, grpcPort: 0 };
  const server = await startServer({ ...ports, models, dataDir, auditCron: 'off', logLevel: 'warn', logDestination });
  const client = createClient({ url: server.grpcUrl });
  try {
    await work({ client, dataDir, warnings });
  } finally {
    client.close();
    await server.close();
    rmSync(dataDir, { recursive: true });
  }
}

/** The first two layers of gan-v1 pass the start-up checks. */
function predictableModel(): Model {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  const cut = { architecture: 'coupling', shape: [2, 4, 4], weights: loadModel().weights.slice(0, 32) };
  for (const [file, contents] of Object.entries(modelFiles('two-layers', cut, {}))) {
    writeFileSync(join(folder, file), contents);
  }
  const model = loadModel(folder);
  rmSync(folder, { recursive: true });
  return model;
}

function usageOf({ pid }: ChildProcess): { megabytes: number; cpuSeconds: number } {
  const [kibibytes, cpuSeconds] = execFileSync('ps', ['-o', 'rss=,cputimes=', `${pid}`], { encoding: 'utf8' })
    .trim()
    .split(/\s+/)
    .map(Number);
  return { megabytes: (kibibytes * 1024) / 1e6, cpuSeconds };
}

async function soak({ client, warnings }: Session, minutes: number, worker: () => ChildProcess): Promise<void> {
  const start = performance.now();
  const canaries: Set<number> = new Set();
  let health: Health = await client.health();
  let [bestBits, unhealthy] = [Number.NEGATIVE_INFINITY, 0];
  for (let period = 1; period <= PERIODS; period++) {
    const peak = { server: 0, worker: 0 };
    while (performance.now() - start < (60_000 * minutes * period) / PERIODS) {
      await sleep(1000);
      for (const { name } of health.models) await client.randomBytes(1024, { model: name });
      health = await client.health();
      if (health.status !== 'healthy') unhealthy++;
      if (health.guard.canaryCaughtAt) canaries.add(Date.parse(health.guard.canaryCaughtAt));
      bestBits = Math.max(bestBits, ...health.models.map(({ scoreBits }) => scoreBits));
      peak.server = Math.max(peak.server, process.memoryUsage.rss() / 1e6);
      peak.worker = Math.max(peak.worker, usageOf(worker()).megabytes);
    }
    const memory = `server ${peak.server.toFixed(0)} MB, adversary ${peak.worker.toFixed(0)} MB`;
    console.log(`Peak memory up to minute ${((minutes * period) / PERIODS).toFixed(1)}: ${memory}`);
  }
  const gaps = [...canaries].slice(1).map((time, index) => (time - [...canaries][index]) / 1000);
  const share = usageOf(worker()).cpuSeconds / ((performance.now() - start) / 1000);
  console.log(`Alarms and other warnings: ${warnings.length}; unhealthy readings: ${unhealthy}`, ...warnings);
  console.log(`Best wealth: ${bestBits.toFixed(1)} bits; CPU: ${percent(share)}; restarts: ${health.guard.restarts}`);
  console.log(`${canaries.size} canaries caught, at most ${Math.max(0, ...gaps).toFixed(0)} s apart`);
  for (const { name, samplesAttacked, margin } of health.models) {
    const broken = margin ? `; ${margin.deepestBroken} of ${margin.layers} layers broken` : '';
    console.log(`${name}: ${(samplesAttacked / 1e6).toFixed(1)} MB attacked${broken}`);
  }
}

async function timeQuarantine(fault: string, client: Client, name: string): Promise<void> {
  const start = performance.now();
  for (let seconds = 0; seconds < 3 * TARGET_SECONDS; await sleep(100)) {
    const held = (await client.health()).models.find((model) => model.name === name)?.quarantine;
    seconds = (performance.now() - start) / 1000;
    if (!held) continue;
    const outcome = `target ${TARGET_SECONDS} s: ${seconds <= TARGET_SECONDS ? 'met' : 'MISSED'}`;
    return console.log(
      `${fault}: quarantined in ${seconds.toFixed(1)} s (${outcome}), as ${held.reason.split('.')[0]}`,
    );
  }
  console.log(`${fault}: NOT QUARANTINED`);
}

export async function run([minutes = '30']: string[]): Promise<void> {
  const children: ChildProcess[] = [];
  subscribe('child_process', (message) => children.push((message as { process: ChildProcess }).process));
  const [gan, predictable] = [loadModel(), predictableModel()];
  const others = shippedModelNames().flatMap((name) => (name === gan.info.name ? [] : loadModel(name)));
  let isFaulty = false;
  const network: Network = (key) => {
    const keystream = gan.network(key);
    return (offset, target) => {
      keystream(offset, target);
      if (isFaulty && offset === 0n) predictable.network(key)(BigInt(FAULT_FROM), target.subarray(FAULT_FROM));
    };
  };

  await withServer([{ ...gan, network }, ...others], async (session) => {
    const { client, dataDir } = session;
    await soak(session, Number(minutes), () => children.at(-1) as ChildProcess);
    isFaulty = true;
    await timeQuarantine('Four layers dropped, beyond the known answers', client, gan.info.name);
    isFaulty = false;
    await liftQuarantine(foldersOf(dataDir).quarantine, gan.info.name);
    while ((await client.health()).models[0].quarantine) await sleep(100);
    gan.weights[0] ^= 1;
    await timeQuarantine('One bit of the served weights flipped', client, gan.info.name);
    gan.weights[0] ^= 1;
  });
  await withServer([gan, ...others, predictable], ({ client }) =>
    timeQuarantine('A predictable model, served after the shipped ones', client, predictable.info.name),
  );
}
