// The stored audits: one file each, written once and never changed.
import { randomBytes } from 'node:crypto';
import { readdir, readFile, rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { AuditReport } from '../../audit/report.ts';
import { type ErrorCode, NeurandError } from '../../core/error.ts';
import { fromCheckedJson, toCheckedJson } from '../../files/checksum.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import type { OnEvent } from '../../sentry/events.ts';
import { AUDIT_TRIGGERS, type AuditSummary, type StoredAudit } from '../../wire/evidence.ts';

export type Audit = StoredAudit<AuditReport>;
export type Trigger = AuditSummary['trigger'];

const FORMAT_VERSION = 1;
/** Counted for each trigger, so that a burst of self-tests cannot push out the nightly record. */
export const KEPT_AUDITS = 200;
const MOST_UNSAVED = 20;
/** Ids sort by time. Nothing else is ever made into a path. */
const ID: RegExp = new RegExp(`^\\d{8}T\\d{9}Z-(?:${AUDIT_TRIGGERS.join('|')})-[0-9a-f]{8}$`);

const PARTIAL_FILE = /\.json\.(\d+|\w+\.partial)$/;

function idPrefix(isoTime: string): string {
  return isoTime.replace(/[-:.]/g, '');
}

export function toAudit(facts: Pick<Audit, 'model' | 'trigger' | 'startedAt' | 'report'>): Audit {
  const { model, trigger, startedAt, report } = facts;
  const { verdict, summary } = report;
  const finishedAt = new Date().toISOString();
  const id = `${idPrefix(finishedAt)}-${trigger}-${randomBytes(4).toString('hex')}`;
  return { formatVersion: FORMAT_VERSION, id, model, trigger, startedAt, finishedAt, verdict, summary, report };
}

/** Clients see this, so it names no path. */
function unreadable(id: string, code: ErrorCode, reason: string): NeurandError {
  return new NeurandError(code, `audit ${id} cannot be read: ${reason}`);
}

/** One that is damaged is not listed either, and so is not found. */
function parseAudit(id: string, text: string): Audit {
  const audit = fromCheckedJson<Audit>(text);
  if (audit?.id !== id) throw unreadable(id, 'NOT_FOUND', 'its file is damaged');
  if (audit.formatVersion === FORMAT_VERSION) return audit;
  const reason = `it has format version ${audit.formatVersion}, and this release reads ${FORMAT_VERSION}`;
  throw unreadable(id, 'NOT_FOUND', reason);
}

function summaryOf({ id, model, trigger, startedAt, finishedAt, verdict, summary }: Audit): AuditSummary {
  return { id, model, trigger, startedAt, finishedAt, verdict, summary };
}

export class Reports {
  /** Set while a report waits in memory for room on the disk. */
  trouble: string | undefined;
  readonly #folder: string;
  readonly #onEvent: OnEvent;
  readonly #unsaved: Map<string, Audit> = new Map();
  readonly #summaries: Map<string, AuditSummary> = new Map();
  /** Each is logged once. */
  readonly #unreadable: Set<string> = new Set();

  constructor(folder: string, onEvent: OnEvent) {
    this.#folder = folder;
    this.#onEvent = onEvent;
  }

  /** Never throws: a report that cannot be written is served from memory until `flush` succeeds. */
  add(audit: Audit): void {
    this.#unsaved.set(audit.id, audit);
    this.flush();
    for (const id of [...this.#unsaved.keys()].slice(0, -MOST_UNSAVED)) this.#unsaved.delete(id);
    if (this.trouble) this.#onEvent({ level: 'error', model: audit.model.name, message: this.trouble });
  }

  flush(): void {
    for (const [id, audit] of this.#unsaved) {
      try {
        writeAtomically(this.#pathOf(id), toCheckedJson(audit));
        this.#unsaved.delete(id);
      } catch (error) {
        this.trouble = `audit ${id} could not be saved (${(error as NodeJS.ErrnoException).code})`;
        return;
      }
    }
    this.trouble = undefined;
  }

  /** Applies the retention, and removes what killed writers left. The caller holds the audit lock. */
  async prune(): Promise<void> {
    const files = await readdir(this.#folder);
    // Reports from before the clock was set back look newer than any to come, and would push each of those out.
    const now = idPrefix(new Date().toISOString());
    const ids = idsAmong(files).filter((id) => id.slice(0, now.length) <= now);
    const expired = AUDIT_TRIGGERS.flatMap((trigger) => ids.filter((id) => id.includes(trigger)).slice(KEPT_AUDITS));
    const unwanted = [...expired.map((id) => `${id}.json`), ...files.filter((file) => PARTIAL_FILE.test(file))];
    for (const file of unwanted) await rm(join(this.#folder, file), { force: true });
  }

  /** Newest first, leaving out those that cannot be read. */
  async list(): Promise<AuditSummary[]> {
    const ids = new Set([...this.#unsaved.keys(), ...idsAmong(await readdir(this.#folder))].sort().reverse());
    for (const id of this.#summaries.keys()) if (!ids.has(id)) this.#summaries.delete(id);
    const summaries: AuditSummary[] = [];
    for (const id of ids) {
      try {
        const summary = this.#summaries.get(id) ?? summaryOf(await this.get(id));
        this.#summaries.set(id, summary);
        summaries.push(summary);
      } catch (error) {
        if (!this.#unreadable.has(id)) this.#onEvent({ level: 'warn', message: (error as Error).message });
        this.#unreadable.add(id);
      }
    }
    return summaries;
  }

  async get(id: string): Promise<Audit> {
    const missing = (): Error => new NeurandError('NOT_FOUND', `there is no audit ${JSON.stringify(id.slice(0, 64))}`);
    if (!ID.test(id)) throw missing();
    const unsaved = this.#unsaved.get(id);
    if (unsaved) return unsaved;
    const text = await readFile(this.#pathOf(id), 'utf8').catch(({ code }) => {
      throw code === 'ENOENT' ? missing() : unreadable(id, 'INTERNAL', code);
    });
    return parseAudit(id, text);
  }

  #pathOf(id: string): string {
    return join(this.#folder, `${id}.json`);
  }
}

/** Newest first. */
function idsAmong(files: string[]): string[] {
  const stems = files.filter((file) => file.endsWith('.json')).map((file) => file.slice(0, -'.json'.length));
  return stems
    .filter((stem) => ID.test(stem))
    .sort()
    .reverse();
}
