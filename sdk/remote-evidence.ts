// What a server says of its models and of their audits.
import { checkOptionNames } from '../src/core/arguments.ts';
import { invalidArgument, NeurandError } from '../src/core/error.ts';
import type { ModelInfo } from '../src/wire/contract.ts';
import type { AuditSummary, Health, StoredAudit } from '../src/wire/evidence.ts';
import { badReply, isModelInfo } from '../src/wire/replies.ts';
import type { Attempt } from './attempt.ts';
import { CALL_OPTIONS, type CallOptions, checkCallback } from './call.ts';
import type { Connection } from './connection.ts';
import { checkModelName } from './remote-bytes.ts';
import type { Query } from './transports/transport.ts';

export interface SelfTestOptions extends CallOptions {
  /** One of the server's models. Its first is the default. */
  model?: string;
  /** Told the share that is done, from 0 to 1. */
  onProgress?: (share: number) => void;
}

export interface RemoteEvidence {
  /** The server's models. The first is its default. */
  models: (options?: CallOptions) => Promise<ModelInfo[]>;
  /** The state of the server's guard, and of each model. */
  health: (options?: CallOptions) => Promise<Health>;
  /** The stored audits, newest first. */
  audits: (options?: CallOptions) => Promise<AuditSummary[]>;
  /** One stored audit, with its report. */
  audit: (id: string, options?: CallOptions) => Promise<StoredAudit>;
  /** Has the server run its nightly audit now. A failed audit is a result, not an error. */
  selfTest: (options?: SelfTestOptions) => Promise<StoredAudit>;
}

/** A reply that nothing has checked. */
type Unchecked<Shape> = Partial<Shape> | null | undefined;
type ModelList = { models: ModelInfo[] };
type AuditList = { audits: AuditSummary[] };

/** An id becomes part of a path, where dots alone would name another route. */
const AUDIT_ID: RegExp = /^(?!\.*$)[!-~]{1,256}$/;

function isSummary(audit: Unchecked<AuditSummary>): boolean {
  return typeof audit?.id === 'string' && typeof audit.verdict === 'string' && isModelInfo(audit.model);
}

function isStoredAudit(audit: Unchecked<StoredAudit>): audit is StoredAudit {
  return isSummary(audit) && audit?.report instanceof Object;
}

function hasAudits(reply: Unchecked<AuditList>): boolean {
  return Array.isArray(reply?.audits) && reply.audits.every(isSummary);
}

function hasModels(reply: Unchecked<ModelList>): boolean {
  return Array.isArray(reply?.models) && reply.models.length > 0 && reply.models.every(isModelInfo);
}

function isHealth(health: Unchecked<Health>): boolean {
  return typeof health?.guard?.state === 'string' && hasModels(health);
}

async function* runSelfTest(attempt: Attempt<Uint8Array>, model?: string): AsyncGenerator<number | StoredAudit> {
  for await (const event of attempt.send((transport, signal) => transport.selfTest(model, signal))) {
    const { progress, audit } = (event ?? {}) as { progress?: unknown; audit?: Unchecked<StoredAudit> };
    if (typeof progress === 'number') yield progress;
    else if (isStoredAudit(audit)) yield audit;
    else throw badReply('is no self-test, so it is not from neurand');
  }
}

export function remoteEvidence(connection: Connection): RemoteEvidence {
  async function ask<Reply>(
    query: Query,
    isValid: (reply: Unchecked<Reply>) => boolean,
    options: CallOptions = {},
  ): Promise<Reply> {
    checkOptionNames(options, CALL_OPTIONS);
    // A reply is yielded only once its request has ended well, so that half of one never counts as progress.
    async function* run(attempt: Attempt<Uint8Array>): AsyncGenerator<Reply> {
      let reply: unknown;
      for await (reply of attempt.send((transport, signal) => transport.ask(query, signal)));
      if (!isValid(reply as Unchecked<Reply>)) throw badReply(`holds no ${query.subject}, so it is not from neurand`);
      yield reply as Reply;
    }
    const replies: Reply[] = [];
    for await (const reply of connection.run({ run }, options)) replies.push(reply);
    return replies[0];
  }

  return {
    async models(options?: CallOptions): Promise<ModelInfo[]> {
      return (await ask<ModelList>({ subject: 'models' }, hasModels, options)).models;
    },
    health: (options?: CallOptions): Promise<Health> => ask<Health>({ subject: 'health' }, isHealth, options),
    async audits(options?: CallOptions): Promise<AuditSummary[]> {
      return (await ask<AuditList>({ subject: 'audits' }, hasAudits, options)).audits;
    },
    async audit(id: string, options?: CallOptions): Promise<StoredAudit> {
      if (typeof id !== 'string' || !AUDIT_ID.test(id)) throw invalidArgument('id', "an audit's id", id ?? null);
      return ask<StoredAudit>({ subject: 'audit', id }, isStoredAudit, options);
    },
    async selfTest(options: SelfTestOptions = {}): Promise<StoredAudit> {
      checkOptionNames(options, ['model', 'onProgress', ...CALL_OPTIONS]);
      checkModelName(options.model);
      checkCallback('onProgress', options.onProgress);
      const events = connection.run(
        {
          run: (attempt) => runSelfTest(attempt, options.model),
          // A run costs the server minutes, so one that has begun, or that another run blocks, is not asked for again.
          isFinal: ({ code }, hasBegun) => hasBegun || code !== 'UNAVAILABLE',
        },
        options,
      );
      for await (const event of events) {
        if (typeof event !== 'number') return event;
        options.onProgress?.(event);
      }
      throw new NeurandError('UNAVAILABLE', 'the reply ended before the self-test did');
    },
  };
}
