// What is known of a model beyond its weights, described in docs/models.md. Loading a model never reads its card,
// which keeps the schema library out of programs that only draw bytes.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { NeurandError } from '../core/error.ts';
import { printable } from '../core/printable.ts';
import { writeAtomically } from '../files/write-atomically.ts';
import type { Model } from './model.ts';
import { invalidModel, readJsonFile, toJsonText } from './model-folder.ts';

const CARD_FILE = 'card.json';
const FORMAT_VERSION = 1;

const cardSchema = z.strictObject({
  formatVersion: z.literal(FORMAT_VERSION),
  /** Of the weights that it describes. */
  weightsSha256: z.string(),
  /** Trains those weights. */
  command: z.string().optional(),
  /** Seeded bytes on one core. */
  speed: z.strictObject({ bytesPerSecond: z.number().positive(), machine: z.string() }).optional(),
  audit: z
    .strictObject({ verdict: z.enum(['pass', 'fail', 'inconclusive']), bytes: z.int().positive(), summary: z.string() })
    .optional(),
  /** Further results, each written by the command that it names. */
  findings: z.array(z.strictObject({ name: z.string(), result: z.string(), command: z.string() })).default([]),
});

export type Card = z.infer<typeof cardSchema>;

type CardOwner = Pick<Model, 'folder' | 'info'>;

export function blankCard(weightsSha256: string): Card {
  return { formatVersion: FORMAT_VERSION, weightsSha256, findings: [] };
}

/** A folder without a card has a blank one. */
export function readCard({ folder, info }: CardOwner): Card {
  if (!existsSync(join(folder, CARD_FILE))) return blankCard(info.weightsSha256);
  const { data: card, error } = cardSchema.safeParse(readJsonFile(folder, CARD_FILE));
  if (error) throw invalidModel(folder, [CARD_FILE, ...error.issues[0].path, ` ${error.issues[0].message}`].join(':'));
  if (card.weightsSha256 !== info.weightsSha256) throw invalidModel(folder, `${CARD_FILE} describes other weights`);
  return card;
}

export function writeCard(folder: string, card: Card): void {
  writeAtomically(join(folder, CARD_FILE), toJsonText(cardSchema.parse(card)));
}

/** For the command that has just measured it. It replaces any finding of the same name. */
export function recordFinding(model: CardOwner, finding: Card['findings'][number]): void {
  const card = readCard(model);
  const findings = [...card.findings.filter(({ name }) => name !== finding.name), finding];
  writeCard(model.folder, { ...card, findings });
}

/** A damaged card is refused too, since it may hide a failure. An unaudited model is let through. */
export function refuseFailedAudit(model: CardOwner): void {
  const { audit } = readCard(model);
  if (audit?.verdict !== 'fail') return;
  const reason = `its card records a failed audit, "${printable(audit.summary)}"`;
  throw new NeurandError('INVALID_MODEL', `model ${model.info.name} cannot be served: ${reason}`);
}
