import { table } from '../audit/text/table.ts';
import { byteFigure } from '../audit/wording.ts';
import { printable } from '../core/printable.ts';
import { type Card, readCard } from '../generator/card.ts';
import type { Model } from '../generator/model.ts';
import type { Manifest } from '../generator/model-folder.ts';

const UNMEASURED = 'not measured; --measure does that';

export type ModelDescription = Pick<Manifest, 'name' | 'architecture' | 'shape' | 'training'> & Card;

export function describeModel(model: Model): ModelDescription {
  const { name, architecture, shape, training } = model.manifest;
  return { name, architecture, shape, training, ...readCard(model) };
}

export function renderDescription(description: ModelDescription): string {
  const { name, architecture, shape, weightsSha256, command, speed, audit, findings } = description;
  const rows = [
    ['Network', `${architecture} [${shape.join(', ')}]`],
    ['Weights', `sha256:${weightsSha256}`],
    ['Recipe', command ?? 'not recorded'],
    ['Speed', speed ? `${byteFigure(speed.bytesPerSecond)}/s on one core (${speed.machine})` : UNMEASURED],
    [audit ? `Audit of ${byteFigure(audit.bytes)}` : 'Audit', audit?.summary ?? UNMEASURED],
    ...findings.flatMap((finding) => [
      [finding.name, finding.result],
      ['', `$ ${finding.command}`],
    ]),
  ];
  // A card may come from a stranger.
  return [name, ...table(rows.map((cells) => cells.map(printable)))].join('\n');
}
