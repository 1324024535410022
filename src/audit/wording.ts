import { figure, rounded } from '../sources/figures.ts';

export { counted, figure, percent, rounded } from '../sources/figures.ts';

const BYTE_UNITS: string[] = ['B', 'kB', 'MB', 'GB'];

export function finePercent(share: number): string {
  return `${(100 * share).toFixed(3)}%`;
}

/** The unit in which `bytes` reads best, and how many bytes it holds. */
export function byteUnit(bytes: number): [name: string, size: number] {
  const power = Math.max(0, Math.min(BYTE_UNITS.length - 1, Math.floor(Math.log10(bytes) / 3)));
  return [BYTE_UNITS[power], 1000 ** power];
}

export function byteFigure(bytes: number): string {
  const [name, size] = byteUnit(bytes);
  return `${rounded(bytes / size)} ${name}`;
}

/** With two significant digits of its distance from 0, 50 or 100%, so that it never reads as one of them wrongly. */
export function shareNearHalf(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  const distance = Math.abs(percent - 50 * Math.round(percent / 50));
  const decimals = distance === 0 ? 0 : 1 - Math.floor(Math.log10(distance));
  return `${percent.toFixed(Math.max(1, decimals))}%`;
}

export function probability(value: number): string {
  if (value < 1e-300) return '<1e-300';
  return value >= 0.01 ? value.toFixed(2) : value.toExponential(1);
}

/** Says that something saw only the start of the input, when that is so. */
export function extentOf(seen: number, samples: number): string {
  return seen < samples ? `first ${figure(seen)} samples` : 'whole input';
}

export function capitalized(text: string): string {
  return `${text.slice(0, 1).toUpperCase()}${text.slice(1)}`;
}
