import { basename } from 'node:path';
import { type AssessOptions, assess } from '../../assess/index.ts';
import { writeAtomically } from '../../files/write-atomically.ts';
import { assessmentPage } from '../../pages/index.ts';
import { checkPageFile } from '../audit/page-file.ts';
import { EXIT_CODES } from '../exit-codes.ts';
import { captureInput } from '../reading-options.ts';

export interface AssessFlags extends AssessOptions {
  json?: boolean;
  html?: string;
}

export async function runAssess(file: string, { json, html, ...options }: AssessFlags): Promise<void> {
  const pageFile = html === undefined ? undefined : await checkPageFile(html, file);
  const report = await assess(captureInput(file), options);

  // The exit code and the page come first, since a reader that closes the pipe early ends the process.
  process.exitCode = EXIT_CODES[report.verdict];
  try {
    const title = file === '-' ? undefined : basename(file);
    if (pageFile !== undefined) writeAtomically(pageFile, await assessmentPage(report, { title }));
  } finally {
    if (json) process.stdout.write(`${JSON.stringify(report, null, 2)}\n`);
    else process.stdout.write((await import('../../assess/text.ts')).renderAssessmentText(report));
  }
}
