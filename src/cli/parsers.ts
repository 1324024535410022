// Parsers for commander's options and arguments.
import { InvalidArgumentError } from 'commander';

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

export function decimalNumber(text: string): number {
  if (!/^\d*\.?\d+$/.test(text)) throw new InvalidArgumentError('Expected a number, such as 0.8.');
  return Number(text);
}

/** As in coreutils: 4K and 4KiB are 4096, and 4KB is 4000. */
export function byteSize(text: string): bigint {
  const [, digits, prefix, suffix] = /^(\d+) ?(?:([KMGTPE])(iB|B)?|B)?$/i.exec(text) ?? [];
  if (digits === undefined) throw new InvalidArgumentError('Expected a whole size such as 1024, 64KiB or 10GB.');
  const power = prefix === undefined ? 0 : 'KMGTPE'.indexOf(prefix.toUpperCase()) + 1;
  return BigInt(digits) * (suffix?.toUpperCase() === 'B' ? 1000n : 1024n) ** BigInt(power);
}

/** A list may be given with commas, or by repeating its option. */
export function list(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((item) => item.trim())];
}
