import {
  type AuditInput,
  type AuditOptions,
  type AuditReport,
  audit,
  createQueueRunner,
  type ModelInput,
} from '../../audit/index.ts';
import { invalidArgument } from '../../core/error.ts';
import { printable } from '../../core/printable.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import { auditPage } from '../../pages/index.ts';
import { type ClientFlags, connect } from '../client-options.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { ProgressBar } from '../progress-bar.ts';
import { checkPageFile } from './page-file.ts';
import { chooseSubject, type SubjectFlags } from './subject.ts';

export interface AuditFlags extends AuditOptions, SubjectFlags, ClientFlags {
  json?: boolean;
  html?: string;
  queue?: string;
  dataDir?: string;
}

interface Outcome {
  report: AuditReport;
  exitCode: number;
}

async function plainAudit(input: AuditInput, options: AuditOptions): Promise<Outcome> {
  const report = await audit(input, options);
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
  function onEvent({ message }: { message: string }): void {
    bar.clear();
    console.error(printable(message));
  }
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
  const { input, title } = chooseSubject(file, client, { model, source, size, label });
  const pageFile = html === undefined ? undefined : await checkPageFile(html, file);
  const runner = queue === undefined ? undefined : await createQueueRunner(queue);

  const bar = new ProgressBar();
  const options: AuditOptions = {
    ...given,
    pictures: pageFile !== undefined,
    runner,
    onProgress: (progress) => bar.update(progress),
  };
  const running =
    dataDir === undefined ? plainAudit(input, options) : recordedAudit(input as ModelInput, dataDir, options, bar);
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
