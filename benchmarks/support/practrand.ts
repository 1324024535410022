import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { writeChunks } from '../../src/generator/chunks.ts';
import { batteryEnvironment } from './programs.ts';

const PROGRAM = 'RNG_test';
const UNITS: string[] = ['KB', 'MB', 'GB', 'TB'];
/** Each report costs as much as 200 MB of data, so the small sizes get few. From the last, sizes double. */
const EARLY_REPORTS: number[] = [2 ** 12, 2 ** 22, 2 ** 28];

export interface PractRandResult {
  isBroken: boolean;
  /** The size of the last report. */
  bytes: number;
  /** Every result that PractRand flagged, from "unusual" up. */
  flags: string[];
}

/** PractRand's units are powers of 1024. */
export function parseLength(text: string): number {
  const [, digits, unit] = /^(\d+)([KMGT]B)$/.exec(text) ?? [];
  if (!Number.isInteger(Math.log2(Number(digits)))) throw new Error(`${text} is not a power of two, such as 256MB`);
  return Number(digits) * 1024 ** (UNITS.indexOf(unit) + 1);
}

export function outcomeText({ isBroken, bytes }: Omit<PractRandResult, 'flags'>): string {
  const power = Math.max(1, Math.floor(Math.log2(bytes) / 10));
  return `${isBroken ? 'fails by' : 'clean to'} ${bytes / 1024 ** power} ${UNITS[power - 1]}`;
}

/** The core tests, with the foldings for an unknown word size, until `limit` bytes or the first failure. */
export async function practRand(
  chunks: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
  limit: number,
  onReport?: (result: PractRandResult) => void,
  earlyReports: number[] = EARLY_REPORTS,
): Promise<PractRandResult> {
  const length = (bytes: number): string => `${bytes / 1024}KB`;
  const reports = [...earlyReports.filter((bytes) => bytes < limit), limit];
  const args = [
    ...['stdin', '-tlfail', '-tlmin', length(Math.min(limit, Math.max(...earlyReports))), '-tlmax', length(limit)],
    ...reports
      .slice(0, Math.min(reports.length, earlyReports.length) - 1)
      .flatMap((bytes) => ['-tlshow', length(bytes)]),
  ];
  const child = spawn(PROGRAM, args, { stdio: ['pipe', 'pipe', 'inherit'], env: batteryEnvironment(PROGRAM) });
  // The stream is endless, so it always ends with a broken pipe.
  const feeding = writeChunks(
    chunks,
    child.stdin.on('error', () => {}),
  );
  const result: PractRandResult = { isBroken: false, bytes: 0, flags: [] };
  let isInReport = false;
  for await (const line of createInterface({ input: child.stdout })) {
    const [, exponent] = /^length= .*\(2\^(\d+) bytes\)/.exec(line) ?? [];
    if (exponent) [result.bytes, isInReport] = [2 ** Number(exponent), true];
    if (/ R= ?.* p ?[=~]/.test(line))
      result.flags.push(`at 2^${Math.log2(result.bytes)}: ${line.trim().replace(/ +/g, ' ')}`);
    result.isBroken ||= line.includes('FAIL');
    if (isInReport && line === '') {
      isInReport = false;
      onReport?.(result);
    }
  }
  await feeding;
  if (!result.isBroken && result.bytes < limit) throw new Error(`${PROGRAM} stopped after ${result.bytes} bytes`);
  return result;
}
