import { withOutcome } from '../../audit/check.ts';
import {
  type AuditInput,
  type AuditOptions,
  type AuditReport,
  audit,
  createQueueRunner,
  type ModelInput,
} from '../../audit/index.ts';
import { counted, figure } from '../../audit/wording.ts';
import { invalidArgument } from '../../core/error.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import { auditPage } from '../../pages/index.ts';
import { type ClientFlags, connect } from '../client-options.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { ProgressBar } from '../progress-bar.ts';
import { checkPageFile } from './page-file.ts';
import { chooseSubject, type SubjectFlags } from './subject.ts';

export interface AuditFlags extends Omit<AuditOptions, 'size'>, SubjectFlags, ClientFlags {
  json?: boolean;
  html?: string;
  queue?: string;
  dataDir?: string;
}

interface Outcome {
  report: AuditReport;
  exitCode: number;
}

function describeLook({ verdict, reason, input, checks }: AuditReport): string {
  const passed = counted(withOutcome(checks, 'pass').length, 'check');
  return `${figure(input.samples)} samples: ${verdict === 'fail' ? `FAIL: ${reason}` : `${passed} found no flaw so far`}`;
}

/** The first Ctrl-C stops the reading. With no listener left, a second ends the process. */
async function plainAudit(input: AuditInput, options: AuditOptions, bar: ProgressBar): Promise<Outcome> {
  const interrupted = new AbortController();
  function onInterrupt(): void {
    bar.say('Finishing the report on what was read. Press Ctrl-C again to quit without it.');
    interrupted.abort();
  }
  process.once('SIGINT', onInterrupt);
  const onLook = (report: AuditReport): void => bar.say(describeLook(report));
  const report = await audit(input, { ...options, stop: interrupted.signal, onLook }).finally(() =>
    process.off('SIGINT', onInterrupt),
  );
  return { report, exitCode: EXIT_CODES[report.verdict] };
}

async function recordedAudit(
  input: ModelInput,
  dataDir: string,
  options: AuditOptions,
  bar: ProgressBar,
): Promise<Outcome> {
  const { loadModel } = await import('../../generator/model.ts');
  const { recordAudit } = await import('../../guard/record-audit.ts');
  const onEvent = ({ message }: { message: string }): void => bar.say(message);
  const model = loadModel(input.model as string);
  const {
    audit: { report },
    isSaved,
  } = await recordAudit(model, { ...options, bytes: input.bytes, dataDir, onEvent });
  // A scheduler must hear that the evidence was lost, but a failure matters more.
  return { report, exitCode: isSaved || report.verdict === 'fail' ? EXIT_CODES[report.verdict] : EXIT_CODES.badUsage };
}

/** The pictures are left out, so that --html changes nothing that a script reads. */
async function printReport({ pictures: _, ...report }: AuditReport, asJson: boolean | undefined): Promise<void> {
  if (asJson) process.stdout.write(`${JSON.stringify(report, null, 2)}\n`);
  else process.stdout.write(await (await import('../../audit/text/index.ts')).renderText(report));
}

export async function runAudit(file: string | undefined, flags: AuditFlags): Promise<void> {
  const { client, rest } = await connect(flags);
  const { model, source, size, label, json, html, queue, dataDir, ...given } = rest;
  if (dataDir !== undefined && model === undefined) throw invalidArgument('--data-dir', 'given with --model');
  const { input, title, ...limit } = chooseSubject(file, client, { model, source, size, label });
  const pageFile = html === undefined ? undefined : await checkPageFile(html, file);
  const runner = queue === undefined ? undefined : await createQueueRunner(queue);

  const bar = new ProgressBar();
  const options: AuditOptions = {
    ...given,
    ...limit,
    pictures: pageFile !== undefined,
    runner,
    onProgress: (progress) => bar.update(progress),
  };
  const running =
    dataDir === undefined ? plainAudit(input, options, bar) : recordedAudit(input as ModelInput, dataDir, options, bar);
  const { report, exitCode } = await running.finally(() => {
    bar.clear();
    client?.close();
    return runner?.close();
  });

  // The exit code and the page come first, since a reader that closes the pipe early ends the process.
  process.exitCode = exitCode;
  try {
    if (pageFile !== undefined) writeAtomically(pageFile, await auditPage(report, { title }));
  } finally {
    await printReport(report, json);
  }
}
