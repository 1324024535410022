// Checks shared by every interface, so that one value means one thing embedded, on the command line and on the wire.
import { fromHex } from './encodings.ts';
import { invalidArgument } from './error.ts';

/** Every stream holds this many bytes. */
export const STREAM_BYTES: bigint = 2n ** 64n;
const MAX_SEED_BYTES = 4096;
/** The most that one `randomBytes` call returns, as in node:crypto. */
const MAX_BUFFER_BYTES: number = 2 ** 31 - 1;

/** Text stands for its UTF-8, and an integer for its decimal text. */
export type Seed = string | number | bigint | Uint8Array;

export interface SeedOptions {
  /** Makes the output reproducible, and so unfit for secrets. */
  seed?: Seed;
  /** A binary seed, in place of `seed`. */
  seedHex?: string;
  /** The position in the seeded stream, in bytes. */
  offset?: number | bigint;
}

export interface SeededStart {
  seed: Uint8Array;
  offset: bigint;
}

export function checkInteger(name: string, value: number, min: number, max: number): void {
  if (!Number.isInteger(value) || value < min || value > max) {
    throw invalidArgument(name, `an integer from ${min} to ${max}`, value ?? null);
  }
}

export function checkNumber(name: string, value: number, min: number, max: number): void {
  if (typeof value !== 'number' || !(value >= min && value <= max)) {
    throw invalidArgument(name, `a number from ${min} to ${max}`, value ?? null);
  }
}

export function checkPositive(name: string, value: number): void {
  if (!Number.isFinite(value) || value <= 0) throw invalidArgument(name, 'a finite number above 0', value ?? null);
}

/** A misspelt `seed` or `bytes` would otherwise give a wrong result in silence. */
export function checkOptionNames(options: object, names: string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options))
    throw invalidArgument('options', 'an object');
  for (const name in options) {
    if (!names.includes(name)) throw invalidArgument('each option', `one of ${names.join(', ')}`, name);
  }
}

export function checkByteCount(count: number): void {
  checkInteger('count', count, 0, MAX_BUFFER_BYTES);
}

/** A list can be detached, shrunk or grown while a call that will write to it is under way. */
export function checkUnchanged(name: string, length: number, lengthBefore: number): void {
  if (length !== lengthBefore) throw invalidArgument(name, 'left at its size, and not detached, until the call ends');
}

/** A position or length in a stream. Numbers past 2^53 are refused, since they have already been rounded. */
export function toPosition(name: string, value: number | bigint): bigint {
  if ((typeof value === 'bigint' || Number.isSafeInteger(value)) && value >= 0 && value <= STREAM_BYTES) {
    return BigInt(value);
  }
  throw invalidArgument(name, 'an integer from 0 to 2^64 (a bigint from 2^53 on)', value ?? null);
}

export function parsePosition(name: string, text: string): bigint {
  const position = /^\d{1,20}$/.test(text) ? BigInt(text) : undefined;
  if (position !== undefined && position <= STREAM_BYTES) return position;
  throw invalidArgument(name, 'a decimal integer from 0 to 2^64', text);
}

export function checkWithinStream(name: string, offset: bigint, byteCount: bigint): void {
  if (offset + byteCount > STREAM_BYTES) {
    throw invalidArgument(name, `at most ${STREAM_BYTES - offset}, since the stream ends at 2^64 bytes`, byteCount);
  }
}

function encodeSeed(name: string, seed: Seed): Uint8Array {
  // Copied, since a remote call reads it again later.
  if (seed instanceof Uint8Array) return new Uint8Array(seed);
  if (typeof seed !== 'string' && typeof seed !== 'bigint' && !Number.isSafeInteger(seed)) {
    throw invalidArgument(name, 'text, a safe integer, a bigint or a Uint8Array');
  }
  // Decoders turn all invalid bytes into U+FFFD, so different binary seeds would share a stream.
  if (/[\p{Surrogate}\uFFFD]/u.test(String(seed)))
    throw invalidArgument(name, 'valid Unicode; give binary seeds in hex');
  return new TextEncoder().encode(String(seed));
}

export function toSeedBytes(name: string, seed: Seed): Uint8Array {
  const bytes = encodeSeed(name, seed);
  if (bytes.length === 0) throw invalidArgument(name, 'non-empty');
  if (bytes.length > MAX_SEED_BYTES) throw invalidArgument(name, `at most ${MAX_SEED_BYTES} bytes long`);
  return bytes;
}

function decodeSeedHex(seedHex: string): Uint8Array {
  if (typeof seedHex !== 'string' || !/^([\da-f]{2})*$/i.test(seedHex)) {
    throw invalidArgument('seedHex', 'pairs of hex digits');
  }
  return toSeedBytes('seedHex', fromHex(seedHex));
}

/** Where a seeded read starts, or undefined for an unseeded one. */
export function toSeededStart({ seed, seedHex, offset }: SeedOptions): SeededStart | undefined {
  if (seed !== undefined && seedHex !== undefined) throw invalidArgument('seedHex', 'left out when seed is given');
  if (seed === undefined && seedHex === undefined) {
    if (offset !== undefined) throw invalidArgument('offset', 'given with a seed: unseeded bytes have no position');
    return undefined;
  }
  return {
    seed: seed === undefined ? decodeSeedHex(seedHex as string) : toSeedBytes('seed', seed),
    offset: offset === undefined ? 0n : toPosition('offset', offset),
  };
}
