import { counted, figure, rounded } from '../../sources/figures.ts';

/** Such as "1, 4 and 9". */
export function listed(numbers: number[]): string {
  return numbers.join(', ').replace(/, (?=\d+$)/, ' and ');
}

/** Such as "5" or "5 to 8". */
export function between(first: number, last: number): string {
  return first === last ? figure(first) : `${figure(first)} to ${figure(last)}`;
}

/** Such as "12 times, against 3.5 expected". */
export function against(hits: number, expected: number): string {
  return `${counted(hits, 'time')}, against ${expected < 100 ? rounded(expected, 2) : figure(Math.round(expected))} expected`;
}

/** Such as "50.12% of 80,000 cases, against 50%", with enough decimals to tell the two apart. */
export function share(part: number, whole: number, chance: number): string {
  const decimals = Math.min(8, Math.max(0, 1 - Math.floor(Math.log10(100 * Math.abs(part / whole - chance)))));
  const percent = (value: number): string => `${Number((100 * value).toFixed(decimals))}%`;
  return `${percent(part / whole)} of ${counted(whole, 'case')}, against ${percent(chance)}`;
}

/** Such as "bytes", "32-bit words" or "512-byte blocks". */
export function blocksOf(bytes: number): string {
  if (bytes === 1) return 'bytes';
  return bytes <= 8 ? `${8 * bytes}-bit words` : `${figure(bytes)}-byte blocks`;
}

/** Completes "the counts ...", for a variance of `ratio` times its due. */
export function varying(ratio: number): string {
  const digits = 2 + Math.min(8, Math.max(0, -Math.floor(Math.log10(Math.abs(ratio - 1)))));
  return `vary ${rounded(Math.max(0, ratio), digits)} times as much as chance would have them`;
}
