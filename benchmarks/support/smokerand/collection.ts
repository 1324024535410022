// SmokeRand's generators, with what its table of results says of each.
import { spawn } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { programPath } from '../programs.ts';

const PROGRAM = 'smokerand';
/** Not algorithms: two read the machine's own randomness, and the loops are fixtures of SmokeRand's tests. */
const NOT_GENERATORS = /^(rdrand|seed|loop_.*)$/;

export type Half = 'tuning' | 'held out';

export interface Generator {
  name: string;
  half: Half;
  /** The least size at which the table has PractRand fail a variant of it. Undefined when it is not in the table. */
  listedBytes: number | undefined;
  /** Whether the table has every run of SmokeRand's `brief` battery fail it. */
  failsBrief: boolean;
}

/** The folder `bin` of SmokeRand's build. */
function programFolder(): string {
  return dirname(programPath(PROGRAM));
}

function listedBytes(cell: string): number {
  const [, digits, unit] = /^(\d+)\S* ([KMG])iB/.exec(cell) ?? [];
  return digits ? Number(digits) * 1024 ** ('KMG'.indexOf(unit) + 1) : Infinity;
}

export function collection(): Generator[] {
  const rows = readFileSync(join(programFolder(), '..', 'docs', 'results.md'), 'utf8')
    .split('\n')
    .map((line) => line.split('|').map((cell) => cell.trim()))
    .filter((cells) => cells.length === 11);
  return readdirSync(join(programFolder(), 'generators'))
    .filter((file) => file.endsWith('.so'))
    .map((file) => basename(file, '.so'))
    .filter((name) => !NOT_GENERATORS.test(name))
    .map((name) => {
      const exact = rows.filter(([rowName]) => rowName === name);
      const variants = rows.filter(([rowName]) => new RegExp(`^${name}[^a-z0-9]`).test(rowName));
      const own = exact.length > 0 ? exact : variants;
      const sizes = own.map((cells) => cells[10]).filter((cell) => cell !== '?');
      return {
        name,
        // Fixed before any result was seen.
        half: createHash('sha256').update(name).digest()[0] % 2 === 0 ? 'tuning' : 'held out',
        listedBytes: sizes.length > 0 ? Math.min(...sizes.map(listedBytes)) : undefined,
        failsBrief: own.length > 0 && own.every((cells) => /^[1-9]/.test(cells[3])),
      };
    });
}

/** The generator's endless output under seed 1. Leaving a loop over it ends the program. */
export async function* outputOf(name: string): AsyncGenerator<Uint8Array> {
  const library = join(programFolder(), 'generators', `${name}.so`);
  const child = spawn(PROGRAM, ['stdout', library, '--seed=1'], { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    yield* child.stdout;
  } finally {
    child.kill();
  }
}
