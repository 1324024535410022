// Which of a server's models are quarantined. Memory decides, so that no disk can delay or undo a quarantine; the
// folder is kept in step, for restarts and for other processes.
import { setMaxListeners } from 'node:events';
import { NeurandError } from '../../core/error.ts';
import type { OnEvent } from '../../sentry/events.ts';
import type { ModelInfo } from '../../wire/contract.ts';
import { type QuarantineRecord, quarantinedModels, readQuarantine, writeQuarantine } from './files.ts';

export interface QuarantineHooks {
  onEvent: OnEvent;
  /** `isNew` is false for one that was already stored when the server started. */
  onQuarantined(record: QuarantineRecord, isNew: boolean): void;
  /** Readies a model whose file was removed. Resolves to a reason why it must stay quarantined, if there is one. */
  beforeLift(model: ModelInfo): Promise<string | undefined>;
}

interface ModelState {
  model: ModelInfo;
  controller: AbortController;
  record?: QuarantineRecord;
  /** Until then, a missing file does not mean a lift. */
  isStored?: boolean;
}

function unquarantined(model: ModelInfo): ModelState {
  const controller = new AbortController();
  // Every open stream listens.
  setMaxListeners(0, controller.signal);
  return { model, controller };
}

export class Quarantine {
  /** Set while the folder cannot be read or written. */
  trouble: string | undefined;
  readonly #folder: string;
  readonly #hooks: QuarantineHooks;
  readonly #states: Map<string, ModelState>;
  #lastSync: Promise<void> = Promise.resolve();
  #hasSynced: boolean = false;

  constructor(folder: string, models: ModelInfo[], hooks: QuarantineHooks) {
    this.#folder = folder;
    this.#hooks = hooks;
    this.#states = new Map(models.map((model) => [model.name, unquarantined(model)]));
  }

  signal({ name }: ModelInfo): AbortSignal {
    return (this.#states.get(name) as ModelState).controller.signal;
  }

  record({ name }: ModelInfo): QuarantineRecord | undefined {
    return this.#states.get(name)?.record;
  }

  /** Takes effect before it returns, and resolves once the folder has been tried. */
  impose(model: ModelInfo, reason: string): Promise<void> {
    const since = new Date().toISOString();
    for (const state of this.#states.values()) {
      if (state.model.weightsSha256 !== model.weightsSha256 || state.record) continue;
      this.#hold(state, { model: state.model, since, reason }, true);
    }
    return this.sync();
  }

  /** Stores what is new here, and takes up what other processes have imposed or lifted. Never rejects. */
  sync(): Promise<void> {
    // One at a time: a listing from before a write would look like a lift.
    this.#lastSync = this.#lastSync
      .then(() => this.#syncNow())
      .catch((error: Error) => {
        const trouble = `quarantines cannot be stored or lifted: ${error.message}`;
        if (!this.trouble) this.#hooks.onEvent({ level: 'error', message: trouble });
        this.trouble = trouble;
      });
    return this.#lastSync;
  }

  async #syncNow(): Promise<void> {
    const stored = await quarantinedModels(this.#folder);
    for (const state of this.#states.values()) {
      const filed = stored.find(({ weightsSha256 }) => weightsSha256 === state.model.weightsSha256);
      if (filed && !state.record) {
        const record = await readQuarantine(this.#folder, filed);
        this.#hold(state, { ...record, model: state.model }, this.#hasSynced);
        state.isStored = true;
      }
      if (!filed && state.isStored) await this.#lift(state.model);
    }
    for (const state of this.#states.values()) {
      if (!state.record || state.isStored) continue;
      writeQuarantine(this.#folder, state.record);
      state.isStored = true;
    }
    this.#hasSynced = true;
    this.trouble = undefined;
  }

  #hold(state: ModelState, record: QuarantineRecord, isNew: boolean): void {
    const { name } = state.model;
    const message = `model ${name} is quarantined because ${record.reason}`;
    Object.assign(state, { record, isStored: false });
    state.controller.abort(new NeurandError('QUARANTINED', message));
    this.#hooks.onEvent({ level: 'error', model: name, message });
    this.#hooks.onQuarantined(record, isNew);
  }

  async #lift(model: ModelInfo): Promise<void> {
    const reason = await this.#hooks.beforeLift(model);
    const state = unquarantined(model);
    this.#states.set(model.name, state);
    if (reason) return this.#hold(state, { model, since: new Date().toISOString(), reason }, true);
    this.#hooks.onEvent({ level: 'info', model: model.name, message: `the quarantine of ${model.name} is lifted` });
  }
}
