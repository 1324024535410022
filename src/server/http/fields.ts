// Reads a request's fields from its query and its JSON body. An unknown or repeated field is refused: a misspelt
// `seed` would otherwise get bytes that never replay.
import type { IncomingMessage } from 'node:http';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import type { WireRequest } from '../../wire/contract.ts';
import { PARAMETER_NAMES, type ParameterName } from '../../wire/draws.ts';
import { parseJson } from '../../wire/replies.ts';
import { MAX_REQUEST_BYTES } from '../listener.ts';

export interface Fields extends WireRequest, Partial<Record<ParameterName, string>> {
  draw?: string;
  format?: string;
}

export type FieldName = keyof Fields;

function addField(fields: Fields, allowed: string[], name: string, value: unknown): void {
  if (!allowed.includes(name)) throw invalidArgument('each field', `one of ${allowed.join(', ')}`, name);
  if (name in fields) throw invalidArgument(name, 'given once');
  // A draw's parameter may be any number, a list or a flag. It is checked as the text that a query would hold.
  const isParameter =
    PARAMETER_NAMES.includes(name as ParameterName) &&
    (Array.isArray(value) ? value.every(Number.isFinite) : typeof value !== 'object');
  if (!isParameter && typeof value !== 'string' && !Number.isSafeInteger(value)) {
    throw invalidArgument(name, 'a string, or an integer below 2^53');
  }
  fields[name as FieldName] = String(value);
}

export function queryFields({ url = '' }: IncomingMessage, allowed: FieldName[]): Fields {
  const fields: Fields = {};
  const queryStart = url.indexOf('?');
  if (queryStart === -1) return fields;
  for (const [name, value] of new URLSearchParams(url.slice(queryStart))) addField(fields, allowed, name, value);
  return fields;
}

function readBody(incoming: IncomingMessage): Promise<string> {
  return new Promise((resolve, reject) => {
    const pieces: Buffer[] = [];
    let size = 0;
    incoming.on('data', (piece: Buffer) => {
      size += piece.length;
      if (size <= MAX_REQUEST_BYTES) pieces.push(piece);
      else reject(invalidArgument('body', `at most ${MAX_REQUEST_BYTES} bytes long`));
    });
    incoming.on('end', () => resolve(new TextDecoder().decode(Buffer.concat(pieces))));
    incoming.on('error', () => reject(new NeurandError('CANCELLED', 'the request was cut short')));
  });
}

function parseObject(json: string): Record<string, unknown> {
  const parsed = parseJson(json);
  if (parsed instanceof Object && !Array.isArray(parsed)) return parsed as Record<string, unknown>;
  throw invalidArgument('body', 'a JSON object');
}

/** Every name in valid JSON, in order. The parser keeps only the last value of a repeated one. */
function namesIn(json: string): string[] {
  const strings = [...json.matchAll(/("(?:[^"\\]|\\.)*")\s*(:?)/g)];
  return strings.filter(([, , colon]) => colon).map(([, name]) => JSON.parse(name));
}

export async function addBodyFields(fields: Fields, incoming: IncomingMessage, allowed: FieldName[]): Promise<void> {
  const body = await readBody(incoming);
  if (body === '') return;
  const values = parseObject(body);
  for (const name of namesIn(body)) addField(fields, allowed, name, values[name]);
}
