import { basename } from 'node:path';
import type { Client } from '../../../sdk/index.ts';
import type { AuditInput } from '../../audit/index.ts';
import { invalidArgument, NeurandError } from '../../core/error.ts';
import { standardInput } from './pipe.ts';

export interface SubjectFlags {
  model?: string;
  source?: string;
  size?: bigint;
  label?: string;
}

export interface Subject {
  input: AuditInput;
  /** The most bytes to read of a capture. */
  size?: number;
  /** What a page calls it. Undefined for a model, which its report names. */
  title?: string;
}

/** What the command line asks to audit. With a client, `model` chooses among the server's. */
export function chooseSubject(file: string | undefined, client: Client | undefined, flags: SubjectFlags): Subject {
  const { model, source, size, label } = flags;
  if ([file, client ?? model, source].filter((given) => given !== undefined).length !== 1) {
    const choices = 'a file, - for standard input, --model, --source or --server';
    throw new NeurandError('INVALID_ARGUMENT', `give one of: ${choices}`);
  }
  const bytes = size === undefined ? undefined : Number(size);
  if (client) return { input: { client, model, bytes, label } };
  if (model !== undefined) return { input: { model, bytes, label } };
  if (label !== undefined) throw invalidArgument('--label', 'given with --model or --server');
  if (source !== undefined) return { input: { source, bytes }, title: source };
  if (file === '-') return { input: standardInput(), size: bytes, title: 'Standard input' };
  return { input: file as string, size: bytes, title: basename(file as string) };
}
