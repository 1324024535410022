// One line of JSON a result, so that a suite resumes where it stopped and several processes can share the work.
import { appendFileSync, existsSync, readFileSync } from 'node:fs';

export function readResults<Result>(path: string): Result[] {
  if (!existsSync(path)) return [];
  return readFileSync(path, 'utf8')
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

export function appendResult(path: string, result: object): void {
  appendFileSync(path, `${JSON.stringify(result)}\n`, { flush: true });
}
