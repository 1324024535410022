// The options of each command that can read from a server.

import { readFileSync } from 'node:fs';
import { type Command, Option } from 'commander';
import type { Client } from '../../sdk/index.ts';
import { invalidArgument } from '../core/error.ts';
import { decodeText } from '../files/text.ts';
import { TokenFile } from '../server/access/token-file.ts';
import { list, wholeNumber } from './parsers.ts';

export interface ClientFlags {
  server?: string[];
  tokenFile?: string;
  caFile?: string;
  allowCleartextToken?: boolean;
  weightsSha256?: string;
  retryFor?: number;
}

/** `purpose` is the help text of `--server`. A token has no option, since other users can read a command line. */
export function addClientOptions(command: Command, purpose: string): Command {
  const needServer = [
    new Option('--token-file <file>', "a file that holds the server's token (default: the variable NEURAND_TOKEN)"),
    new Option('--ca-file <file>', "trust these PEM certificates in place of the system's"),
    new Option('--allow-cleartext-token', 'send the token to another host without TLS'),
    new Option('--weights-sha256 <hash>', 'refuse bytes from any other weights'),
    new Option('--retry-for <seconds>', 'how long to retry without progress (default: 10)').argParser(wholeNumber),
  ];
  command
    .optionsGroup('From a server:')
    .option('--server <urls>', `${purpose}; several URLs, with commas between, fail over`, list);
  for (const option of needServer) command.addOption(option);
  return command.hook('preAction', () => {
    const given = command.opts();
    const stray = needServer.find((option) => option.attributeName() in given);
    if (stray && given.server === undefined) throw invalidArgument(`--${stray.name()}`, 'given with --server');
  });
}

/** A server's own file serves too: its first token is taken. */
function readToken(path: string | undefined): string | undefined {
  if (path === undefined) return process.env.NEURAND_TOKEN?.trim() || undefined;
  const { tokens, problem } = new TokenFile(path).parse();
  if (problem) throw problem;
  return tokens[0];
}

/** Parts a command's options into a client, if `--server` was given, and the rest. */
export async function connect<Options extends ClientFlags>(
  options: Options,
): Promise<{ client?: Client; rest: Omit<Options, keyof ClientFlags> }> {
  const { server, tokenFile, caFile, allowCleartextToken, weightsSha256, retryFor, ...rest } = options;
  if (server === undefined) return { rest };
  const { createClient } = await import('../../sdk/index.ts');
  const client = createClient({
    url: server,
    token: readToken(tokenFile),
    ca: caFile === undefined ? undefined : decodeText(readFileSync(caFile)),
    allowCleartextToken,
    weightsSha256,
    retryForMs: retryFor && 1000 * retryFor,
  });
  return { client, rest };
}
