// `guard-reach`: the CPU time that the guard needs, beside the shipped models, to quarantine a model of three layers
// and to break four layers of gan-v1. It runs on a whole core; at the default share, each second here takes ten.
import { setTimeout as sleep } from 'node:timers/promises';
import { loadModel, type Model, shippedModelNames, toModel } from '../../src/generator/model.ts';
import { Adversary } from '../../src/guard/adversary/adversary.ts';
import { DEFAULT_CPU_SHARE } from '../../src/guard/defaults.ts';

const TARGET_MINUTES = { quarantine: 10, margin: 60 } as const;

function threeLayers(): Model {
  const { folder, manifest, weights } = loadModel('gan-v1');
  return toModel({
    folder,
    manifest: { ...manifest, name: 'three-layers', shape: [3, 4, 4] },
    weights: weights.slice(0, 48),
  });
}

export async function run(): Promise<void> {
  const closer = new AbortController();
  const broken: Map<Model, string> = new Map();
  const weak = threeLayers();
  const adversary = new Adversary([...shippedModelNames().map((name) => loadModel(name)), weak], {
    cpuShare: 1,
    closing: closer.signal,
    onEvent: ({ message }): void => console.log(`  ${message}`),
    isServed: (model): boolean => !broken.has(model),
    onBroken: async (model, reason): Promise<void> => void broken.set(model, reason),
  });

  async function time(goal: string, targetMinutes: number, isReached: () => boolean): Promise<void> {
    const minutes = (): number => adversary.runner.cpuMs / 60_000 / DEFAULT_CPU_SHARE;
    while (!isReached() && minutes() < targetMinutes) await sleep(50);
    const spent = `${(adversary.runner.cpuMs / 1000).toFixed(1)} CPU s, or ${minutes().toFixed(1)} minutes at the default share`;
    console.log(`${goal}: ${spent} (target ${targetMinutes}: ${isReached() ? 'met' : 'MISSED'})`);
  }

  const running = adversary.run();
  const brokenLayers = (): number => adversary.findings(loadModel('gan-v1')).margin?.deepestBroken ?? 0;
  await Promise.all([
    time('Three layers quarantined', TARGET_MINUTES.quarantine, () => broken.has(weak)),
    time('Four layers of gan-v1 broken', TARGET_MINUTES.margin, () => brokenLayers() >= 4),
  ]);
  closer.abort();
  await running;
  for (const [{ info }, reason] of broken) console.log(`${info.name}: ${reason}`);
}
