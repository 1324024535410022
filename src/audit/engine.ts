// An audit that is pushed samples, and gives a report whenever it is asked. File audits, nightly audits, the guard and
// the monitor all stand on it.
import { NeurandError } from '../core/error.ts';
import type { Symbols } from '../sources/samples.ts';
import { Blocks } from './blocks.ts';
import { CONSTANCY_SHARE, earlyLookScale, FALSE_ALARM_BUDGET } from './budget.ts';
import { failures } from './check.ts';
import { Constancy } from './constancy.ts';
import { EarlierFailures } from './earlier-failures.ts';
import { type CheckOptions, DEFAULT_EFFORT } from './options.ts';
import type { PictureTally } from './pictures/index.ts';
import { type AuditReport, REPORT_FORMAT_VERSION } from './report.ts';
import { STAGE_NAMES, STAGES, type StageName } from './stages/registry.ts';
import { SampleHead } from './stages/sample-head.ts';
import type {
  Answer,
  KeptState,
  Question,
  SharedOptions,
  SourceFacts,
  StageContext,
  StageRun,
  StageWork,
} from './stages/stage.ts';
import { Dispatcher } from './tasks/dispatcher.ts';
import type { TaskHints, TaskRunner } from './tasks/task.ts';
import { conclude } from './verdict.ts';

/** What the diagnosis of a failure reads. */
const DIAGNOSED_SAMPLES: number = 2 ** 18;

/** An input of this many bytes takes long enough that a few fresh threads cost little beside it. */
const LONG_INPUT_BYTES: number = 2 ** 25;

export interface EngineOptions extends CheckOptions {
  /** The caller closes it. */
  runner: TaskRunner;
  /** The most that a perfect source's chance of failing may be, over all looks together. */
  falseAlarmBudget?: number;
}

interface ChosenStage {
  name: StageName;
  share: number;
  work: StageWork;
}

/** What an audit needs before it has a source. */
export interface AuditSetup {
  options: EngineOptions & SharedOptions;
  stages: ChosenStage[];
  pictures?: typeof import('./pictures/index.ts');
}

/** Loads the chosen stages, which refuse bad options here, before any input is read. */
export async function prepareAudit(given: EngineOptions): Promise<AuditSetup> {
  const options = { ...given, effort: given.effort ?? DEFAULT_EFFORT };
  const chosen = STAGES.filter(({ stage }) => options.only?.includes(stage.name) ?? true);
  const stages: ChosenStage[] = await Promise.all(
    chosen.map(async ({ stage, share }) => ({ name: stage.name, share, work: await stage.work() })),
  );
  for (const { work } of stages) work.checkOptions?.(options);
  return { options, stages, pictures: options.pictures ? await import('./pictures/index.ts') : undefined };
}

/** Await each call before making the next. */
export class AuditRun {
  samples: number = 0;
  readonly #source: SourceFacts;
  readonly #options: AuditSetup['options'];
  readonly #dispatcher: Dispatcher;
  readonly #stages: (ChosenStage & { run: StageRun })[];
  readonly #blocks: Blocks;
  readonly #constancy: Constancy = new Constancy();
  readonly #head: SampleHead;
  readonly #pictures: PictureTally | undefined;
  readonly #earlierFailures: EarlierFailures = new EarlierFailures();
  readonly #workingAsRead: Set<StageName> = new Set();
  #isAnswering: boolean = false;
  #earlyLooks: number = 0;

  constructor(source: SourceFacts, { options, stages, pictures }: AuditSetup) {
    const { description } = source;
    this.#source = source;
    this.#options = options;
    this.#dispatcher = new Dispatcher(options.runner);
    this.#head = new SampleHead(description.bitsPerSample, DIAGNOSED_SAMPLES);
    this.#pictures = pictures?.startPictures(description);
    this.#blocks = new Blocks(description.bitsPerSample, async (block) => {
      for (const tally of [this.#constancy, this.#head, this.#pictures]) tally?.push(block);
      await Promise.all(this.#stages.map(async ({ run }) => run.push(block)));
    });
    try {
      this.#stages = stages.map((stage) => ({ ...stage, run: stage.work.start(this.#contextOf(stage.name)) }));
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Copies the samples. It waits while the workers are behind, which bounds memory. */
  push(symbols: Symbols): Promise<void> {
    this.samples += symbols.length;
    return this.#blocks.push(symbols);
  }

  /** The report so far. Each look has less of the budget than the one before, so that any number of them fit in it. */
  look(kind: 'glance' | 'thorough', onShare?: (share: number) => void): Promise<AuditReport> {
    return this.#report(kind, earlyLookScale(++this.#earlyLooks), onShare);
  }

  /** The report at the end of the input, which has most of the budget. `onShare` hears how much of its work is done. */
  finish(onShare?: (share: number) => void): Promise<AuditReport> {
    return this.#report('last', 1, onShare);
  }

  /** Frees the states that are kept on workers. */
  close(): void {
    this.#dispatcher.close();
  }

  #contextOf(stage: StageName): StageContext {
    const dispatcher = this.#dispatcher;
    return {
      ...this.#source,
      options: this.#options,
      isNamed: this.#options.only !== undefined,
      // A queue's workers may join while the audit runs.
      get concurrency(): number {
        return dispatcher.concurrency;
      },
      run: <Output>(input: unknown, hints?: TaskHints): Promise<Output> =>
        dispatcher.run(
          { stage, input, movesBuffers: hints?.movesBuffers, group: this.#groupOf(stage) },
          hints,
        ) as Promise<Output>,
      keep<Message, Reply>(setup: unknown): KeptState<Message, Reply> {
        const resident = dispatcher.keep(stage, setup);
        return { send: (message, samples): Promise<Reply> => resident.send({ message, samples }) as Promise<Reply> };
      },
    };
  }

  /**
   * Each stage leaves 100 MB or more on a thread. So on long input, a stage that works only when it is asked for an
   * answer has threads to itself, apart from those that work as the samples come.
   */
  #groupOf(stage: StageName): string | undefined {
    if (!this.#isAnswering) this.#workingAsRead.add(stage);
    const isLong = (this.samples * this.#source.description.bitsPerSample) / 8 >= LONG_INPUT_BYTES;
    return isLong && !this.#workingAsRead.has(stage) ? stage : undefined;
  }

  #answers(kind: Question['kind'], budget: number): Promise<(Answer & { stage: StageName })[]> {
    const asked: Map<string, Promise<Answer>> = new Map();
    const sectionsOf = (async ({ name }) => (await asked.get(name))?.sections) as Question['sectionsOf'];
    return Promise.all(
      this.#stages.map(async ({ name, share, run }) => {
        const answer = run.answer({ samples: this.samples, budget: budget * share, kind, sectionsOf });
        asked.set(name, answer);
        return { ...(await answer), stage: name };
      }),
    );
  }

  async #report(kind: Question['kind'], scale: number, onShare?: (share: number) => void): Promise<AuditReport> {
    const { samples } = this;
    if (samples === 0) throw new NeurandError('INVALID_INPUT', 'the input holds no samples');
    const { effort, falseAlarmBudget = FALSE_ALARM_BUDGET } = this.#options;
    const budget = falseAlarmBudget * scale;
    await this.#blocks.flush();
    this.#dispatcher.watch((share) => onShare?.(share));
    this.#isAnswering = true;
    const answers = await this.#answers(kind, budget);
    this.#isAnswering = false;
    onShare?.(1);

    const { description } = this.#source;
    const input = { ...description, notes: [...description.notes], samples };
    const constant = this.#constancy.failures(description, samples, budget * CONSTANCY_SHARE);
    const latest = [{ stage: 'input' as const, checks: constant }, ...answers].flatMap(({ stage, checks }) =>
      checks.map((check) => ({ stage, ...check })),
    );
    const checks = this.#earlierFailures.merge(latest, samples);
    const report: AuditReport = {
      formatVersion: REPORT_FORMAT_VERSION,
      ...conclude(checks, input),
      coverage: {
        effort,
        leftOut: STAGE_NAMES.filter((name) => !answers.some(({ stage }) => stage === name)),
        stages: answers.map(({ stage, samplesRead }) => ({ stage, samplesRead })),
        outOfReach: answers.flatMap(({ stage, outOfReach = [] }) => outOfReach.map((kind) => ({ stage, ...kind }))),
      },
      falseAlarmBudget,
      input,
      checks,
    };
    Object.assign(report, ...answers.map(({ sections }) => sections));
    if (kind === 'glance') return report;
    if (report.verdict === 'fail') report.diagnosis = await this.#diagnose(report);
    if (this.#pictures) report.pictures = this.#pictures.draw(samples);
    return report;
  }

  async #diagnose({ checks }: AuditReport): Promise<AuditReport['diagnosis']> {
    if (failures(checks)[0].namesGenerator) return [];
    return (await import('./causes/index.ts')).diagnose(this.#head.samples, this.#source);
  }
}

export async function startAudit(source: SourceFacts, options: EngineOptions): Promise<AuditRun> {
  return new AuditRun(source, await prepareAudit(options));
}
