// Fills in a model's card. Training leaves this to a command of its own, since an audit can bar a model from service.

import { cpus } from 'node:os';
import { audit } from '../audit/index.ts';
import { auditStream } from '../generator/audit-stream.ts';
import { type Card, readCard, recordFinding, writeCard } from '../generator/card.ts';
import type { Model } from '../generator/model.ts';
import { measureMargin } from '../guard/adversary/margin.ts';
import { median } from '../math/numbers.ts';

const FILL_BYTES: number = 64 * 1024;
const ROUNDS = 5;
const ROUND_MS = 200;
const MARGIN_CPU_SECONDS = 30;

/** The median round, which leaves out the compiler's warming up and a busy machine's slow spells. */
function measureSpeed(model: Model): Card['speed'] {
  const stream = auditStream(model, 'speed');
  const target = new Uint8Array(FILL_BYTES);
  const rates = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    let bytes = 0;
    for (; performance.now() - start < ROUND_MS; bytes += FILL_BYTES) stream.read(target);
    return (1000 * bytes) / (performance.now() - start);
  });
  const bytesPerSecond = Number(median(rates).toPrecision(2));
  return { bytesPerSecond, machine: `${cpus()[0]?.model ?? process.arch}, Node ${process.version}` };
}

/** The audit's key is fixed, so measuring again cannot turn a failure into a pass. */
export async function measureModel(model: Model): Promise<NonNullable<Card['audit']>> {
  const card = readCard(model);
  const speed = measureSpeed(model);
  const { verdict, input, summary } = await audit({ model }, { estimates: false });
  const recorded = { verdict, bytes: input.samples, summary };
  writeCard(model.folder, { ...card, speed, audit: recorded });
  const margin = await measureMargin(model, MARGIN_CPU_SECONDS);
  if (margin) {
    const result = `The guard's attackers break the first ${margin.deepestBroken} of its ${margin.layers} layers within ${MARGIN_CPU_SECONDS} CPU seconds`;
    recordFinding(model, {
      name: 'Deepest cut broken',
      result,
      command: `neurand models ${model.info.name} --measure`,
    });
  }
  return recorded;
}
