// How fast each kind of capture is read through `neurand inspect`, start-up included.
// Arguments: a kind's name or part of it, to run only those; or `memory`, for 1 GB on standard input.
import { randomBytes, randomUUID } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { measureProgram, type ProgramRun } from '../support/measure-program.ts';
import { CLI_PATH } from '../support/programs.ts';

const FILE_BYTES = 250e6;
const TARGET_MB_PER_SECOND = 100;
const MEMORY_TARGET_MB = 500;

interface Kind {
  /** Writes a line from 32 random bytes. */
  line(bytes: Buffer, row: number): string;
  header?: string;
  args?: string[];
  encoding?: BufferEncoding;
  /** Set where lines cannot repeat, as their offsets count on. */
  offset?(row: number): string;
}

function each(bytes: Buffer, write: (byte: number) => string): string {
  return Array.from(bytes, write).join('');
}

function hexGroups(bytes: Buffer, digits: number): string {
  return bytes.toString('hex', 0, 16).replace(new RegExp(`.{${digits}}`, 'g'), '$& ');
}

function volts(bytes: Buffer): string {
  return (bytes.readInt32LE() / 2 ** 31).toFixed(6);
}

const KINDS: Record<string, Kind> = {
  'bits in one line': { line: (bytes: Buffer): string => each(bytes, (byte) => `${byte & 1}`) },
  'bits, one a line': { line: (bytes: Buffer): string => each(bytes, (byte) => `${byte & 1}\n`) },
  'bits in UTF-16': {
    line: (bytes: Buffer): string => `${each(bytes, (byte) => `${byte & 1}`)}\r\n`,
    header: '\ufeff',
    encoding: 'utf16le',
  },
  hex: { line: (bytes: Buffer): string => `${bytes.toString('hex')}\n` },
  'hex with 0x and commas': { line: (bytes: Buffer): string => `${hexGroups(bytes, 2).replace(/(..) /g, '0x$1, ')}\n` },
  'xxd dump': {
    line: (bytes: Buffer): string => ` ${hexGroups(bytes, 4)} ................\n`,
    offset: (row: number): string => `${(16 * row).toString(16).padStart(8, '0')}:`,
  },
  base64: { line: (bytes: Buffer): string => `${Buffer.concat([bytes, randomBytes(25)]).toString('base64')}\n` },
  dice: { line: (bytes: Buffer): string => each(bytes, (byte) => `${(byte % 6) + 1} `) },
  'decimal bytes': { line: (bytes: Buffer): string => each(bytes, (byte) => `${byte}\r\n`) },
  'decimal words': { line: (bytes: Buffer): string => `${bytes.readUInt32LE()}\n` },
  'serial log': {
    line: (bytes: Buffer, row: number): string => `12:00:${10 + (row % 50)}.${100 + (row % 900)} -> ${bytes[0]}\r\n`,
  },
  'decimal 64-bit words': { line: (bytes: Buffer): string => `${bytes.readBigUInt64LE()}\n` },
  'whole doubles': { line: (bytes: Buffer): string => `${Number(bytes.readBigUInt64LE() >> 11n) / 2 ** 53}\n` },
  UUIDs: { line: (): string => `${randomUUID()}\n` },
  'heads and tails': { line: (bytes: Buffer): string => each(bytes, (byte) => `${'HT'[byte & 1]}\n`) },
  'CSV of bytes': {
    line: (bytes: Buffer): string => `${bytes[0]},${bytes[1]}\n`,
    header: 'a,b\n',
    args: ['--column', 'b'],
  },
  'CSV of volts': {
    line: (bytes: Buffer, row: number): string => `${(row * 1e-9).toExponential(6)},${volts(bytes)}\n`,
    header: 'time,volts\n',
    args: ['--quantize', '8'],
  },
};

/** About `size` bytes of capture: a megabyte of fresh lines, repeated. */
function* capture({ line, header = '', encoding, offset }: Kind, size: number): Generator<Buffer> {
  const lines: string[] = [];
  for (let length = 0; length < 1e6; length += lines[lines.length - 1].length)
    lines.push(line(randomBytes(32), lines.length));
  yield Buffer.from(header, encoding);
  let chunk = Buffer.from(lines.join(''), encoding);
  for (let written = 0, row = 0; written < size; written += chunk.length) {
    if (offset !== undefined) chunk = Buffer.from(lines.map((text) => offset(row++) + text).join(''));
    yield chunk;
  }
}

async function inspect(args: string[], input?: Iterable<Buffer>): Promise<ProgramRun> {
  const result = await measureProgram(process.execPath, [CLI_PATH, 'inspect', ...args], { input });
  if (result.exitCode !== 0) throw new Error(`neurand inspect ${args.join(' ')} exited with ${result.exitCode}`);
  return result;
}

function outcome(isMet: boolean): string {
  return isMet ? 'met' : 'MISSED';
}

async function measureSpeed(names: string[]): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  try {
    for (const name of names) {
      const path = join(folder, 'capture');
      const bytes = Buffer.concat([...capture(KINDS[name], FILE_BYTES)]);
      writeFileSync(path, bytes);
      const { wallSeconds } = await inspect([path, ...(KINDS[name].args ?? [])]);
      const speed = bytes.length / 1e6 / wallSeconds;
      console.log(
        `${name}: ${speed.toFixed(0)} MB/s (target ${TARGET_MB_PER_SECOND}: ${outcome(speed >= TARGET_MB_PER_SECOND)})`,
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
}

async function measureMemory(): Promise<void> {
  const packed = randomBytes(1e6);
  const inputs: Record<string, (size: number) => Iterable<Buffer>> = {
    'packed bytes': (size: number): Buffer[] => Array(size / 1e6).fill(packed),
    'decimal words': (size: number): Iterable<Buffer> => capture(KINDS['decimal words'], size),
  };
  for (const [name, input] of Object.entries(inputs)) {
    for (const size of [250e6, 1e9]) {
      const { wallSeconds, peakMegabytes } = await inspect(['-'], input(size));
      const memory = `${peakMegabytes.toFixed(0)} MB (target ${MEMORY_TARGET_MB}: ${outcome(peakMegabytes < MEMORY_TARGET_MB)})`;
      console.log(`${size / 1e6} MB of ${name} on standard input: ${wallSeconds.toFixed(1)} s, ${memory}`);
    }
  }
}

export async function run([filter]: string[]): Promise<void> {
  await measureSpeed(Object.keys(KINDS).filter((name) => name.includes(filter ?? '')));
  if (filter === undefined || filter === 'memory') await measureMemory();
}
