// For JSON that only neurand writes and reads back. A checksum finds the damage that no schema can, such as a changed digit.
import { createHash } from 'node:crypto';

function hashOf(record: object): string {
  return createHash('sha256').update(JSON.stringify(record)).digest('hex');
}

export function toCheckedJson(record: object): string {
  return `${JSON.stringify({ ...record, sha256: hashOf(record) })}\n`;
}

/** The record that `toCheckedJson` was given, or undefined if more than the layout of its text has changed. */
export function fromCheckedJson<Stored extends object>(text: string): Stored | undefined {
  try {
    const { sha256, ...record } = JSON.parse(text);
    return sha256 === hashOf(record) ? record : undefined;
  } catch {
    return undefined;
  }
}
