#!/usr/bin/env node
// Commands import their work only when they run, so each pays for its own start-up alone.
import { Command, CommanderError } from 'commander';
import { NeurandError } from '../../sdk/error.ts';
import { VERSION } from '../version.ts';
import { addAuditCommand } from './audit.ts';
import { addBytesCommand } from './bytes.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { addInspectCommand } from './inspect.ts';
import { addModelsCommand } from './models.ts';
import { addQuarantineCommand } from './quarantine.ts';
import { addServeCommand } from './serve.ts';
import { addTrainCommand } from './train.ts';
import { addWorkerCommand } from './worker.ts';

const program: Command = new Command('neurand')
  .description("Random bytes from trained neural generators, and an auditor for anyone's generator")
  .version(VERSION)
  .exitOverride();

addServeCommand(program);
addBytesCommand(program);
addInspectCommand(program);
addAuditCommand(program);
addTrainCommand(program);
addModelsCommand(program);
addQuarantineCommand(program);
addWorkerCommand(program);

function exitWith(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT_CODES.pass : EXIT_CODES.badUsage);
  const { code, syscall } = error as NodeJS.ErrnoException;
  // The reader has all that it wants, as in `neurand bytes | head`.
  if (code === 'EPIPE') process.exit();
  const isExplained = error instanceof NeurandError || syscall !== undefined;
  console.error('neurand:', isExplained ? (error as Error).message : error);
  // Never 1, which scripts read as a failed audit.
  process.exit(EXIT_CODES.badUsage);
}

// An environment file saved with CRLF leaves a carriage return in each value.
for (const [name, value] of Object.entries(process.env)) {
  if (name.startsWith('NEURAND_')) process.env[name] = value?.trim();
}

process.stdout.on('error', exitWith);
await program.parseAsync().catch(exitWith);
