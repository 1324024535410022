import { constants, createWriteStream, fchmodSync, fstatSync, ftruncateSync, openSync } from 'node:fs';
import { finished } from 'node:stream/promises';
import { isatty } from 'node:tty';
import { type Command, Option } from 'commander';
import type { StreamOptions } from '../../sdk/index.ts';
import { toSeededStart } from '../core/arguments.ts';
import { invalidArgument } from '../core/error.ts';
import { BYTE_FORMATS, type ByteFormat, encodeChunks } from '../generator/byte-format.ts';
import { chunksOf, writeChunks } from '../generator/chunks.ts';
import { addClientOptions, type ClientFlags, connect } from './client-options.ts';
import { byteSize } from './parsers.ts';

const TERMINAL_BYTES = 32n;

interface Options extends ClientFlags {
  seed?: string;
  seedHex?: string;
  offset?: bigint;
  model?: string;
  format?: ByteFormat;
  out?: string;
}

async function* localChunks(options: StreamOptions & { bytes?: bigint }): AsyncGenerator<Buffer> {
  const { loadModel } = await import('../generator/model.ts');
  const { createSafeReader, createSeededReader } = await import('../generator/readers.ts');
  const { network } = loadModel(options.model);
  const start = toSeededStart(options);
  yield* chunksOf(start ? createSeededReader(network, start) : createSafeReader(network), options.bytes);
}

/** The bytes may be a key, so the file is for its owner alone. One that cannot be made so keeps its contents. */
function openPrivately(path: string): number {
  const fd = openSync(path, constants.O_WRONLY | constants.O_CREAT, 0o600);
  // A device or a pipe is not ours to change.
  if (fstatSync(fd).isFile()) {
    fchmodSync(fd, 0o600);
    ftruncateSync(fd);
  }
  return fd;
}

async function writeBytes(size: bigint | undefined, { format, out, ...options }: Options): Promise<void> {
  if (out !== undefined && size === undefined)
    throw invalidArgument('size', 'given with --out, or the disk would fill');
  const { client, rest: source } = await connect(options);
  const request = { ...source, bytes: size ?? (process.stdout.isTTY ? TERMINAL_BYTES : undefined) };
  const chunks = client?.stream(request) ?? localChunks(request);
  // A bad request must fail before the file is emptied.
  const first = await chunks.next();
  async function* allChunks(): AsyncGenerator<Buffer> {
    if (!first.done) yield first.value;
    yield* chunks;
  }

  const fd = out === undefined ? process.stdout.fd : openPrivately(out);
  const chosen = format ?? (isatty(fd) ? 'hex' : 'raw');
  if (chosen === 'raw' && isatty(fd)) throw invalidArgument('format', 'hex or base64 on a terminal', chosen);
  const destination = out === undefined ? process.stdout : createWriteStream(out, { fd });
  const written = writeChunks(encodeChunks(allChunks(), chosen), destination);
  await Promise.all([
    written.then(() => destination.end(chosen === 'raw' ? '' : '\n')),
    finished(destination, { readable: false }),
  ]);
}

export function addCommand(program: Command): void {
  const command = program
    .command('bytes')
    .description('write random bytes')
    .argument('[size]', `such as 1024, 64KiB or 10GB (default: endless, or ${TERMINAL_BYTES} on a terminal)`, byteSize)
    .option('--seed <text>', 'make the bytes reproducible, and so unfit for secrets')
    .option('--seed-hex <hex>', 'a binary seed')
    .option('--offset <size>', 'where to start in the seeded stream', byteSize)
    .option('--model <model>', 'a name (default: gan-v1), or the path of a model folder')
    .addOption(
      new Option('--format <name>', 'how to write them (default: raw, or hex on a terminal)').choices(BYTE_FORMATS),
    )
    .option('--out <file>', 'write to a file');
  addClientOptions(command, 'get the bytes from a neurand server').action(writeBytes);
}
