// An alarm on disk: its samples in ID.bin, and its record in ID.json. docs/monitor.md describes both.
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { writeAtomically } from '../files/write-atomically.ts';
import type { SourceDescription } from '../sources/samples.ts';
import type { Excerpt } from './history.ts';
import type { Alarm, SavedSamples } from './status.ts';

const FORMAT_VERSION = 1;
const KEPT_ALARMS = 100;
const FILE_NAME = /^(\d{8}T\d{9}Z-[0-9a-f]{8})\.(?:bin|json)$/;
/** The source's samples may have gone into someone's keys. */
const OWNER_ONLY = 0o600;

function prune(folder: string): void {
  const files = readdirSync(folder).filter((file) => FILE_NAME.test(file));
  const idOf = (file: string): string => file.replace(FILE_NAME, '$1');
  const kept = [...new Set(files.map(idOf))].sort().slice(1 - KEPT_ALARMS);
  for (const file of files) if (!kept.includes(idOf(file))) rmSync(join(folder, file), { force: true });
}

export function saveAlarm(
  folder: string,
  alarm: Alarm,
  excerpt: Excerpt,
  description: SourceDescription,
): SavedSamples {
  const { firstSample, samples } = excerpt;
  const { bitsPerSample, alphabetSize, lowestValue } = description;
  const stem = join(folder, `${alarm.time.replace(/[-:.]/g, '')}-${randomBytes(4).toString('hex')}`);
  const format = samples.BYTES_PER_ELEMENT === 1 ? 'u8' : `u${8 * samples.BYTES_PER_ELEMENT}le`;
  const layout = { format, bitsPerSample, alphabetSize, lowestValue };
  const saved = { file: `${stem}.bin`, firstSample, samples: samples.length, ...layout };
  prune(folder);
  writeAtomically(saved.file, new Uint8Array(samples.buffer, samples.byteOffset, samples.byteLength), OWNER_ONLY);
  writeAtomically(`${stem}.json`, `${JSON.stringify({ formatVersion: FORMAT_VERSION, ...alarm, saved }, null, 2)}\n`);
  return saved;
}
