#!/usr/bin/env node
// Only the named command is loaded, and it imports its work only when it runs, so each pays for its own start-up alone.
import { Command, CommanderError } from 'commander';
import { NeurandError } from '../core/error.ts';
import { VERSION } from '../files/version.ts';
import { setNativeVariables } from '../tensor/native-variables.ts';
import { EXIT_CODES } from './exit-codes.ts';
import { trimVariables } from './variables.ts';

const COMMANDS: Record<string, () => Promise<{ addCommand(program: Command): void }>> = {
  serve: () => import('./serve.ts'),
  bytes: () => import('./bytes.ts'),
  inspect: () => import('./inspect.ts'),
  audit: () => import('./audit.ts'),
  assess: () => import('./assess.ts'),
  monitor: () => import('./monitor.ts'),
  predict: () => import('./predict.ts'),
  train: () => import('./train.ts'),
  models: () => import('./models.ts'),
  quarantine: () => import('./quarantine.ts'),
  worker: () => import('./worker.ts'),
};

let running: Command | undefined;

const program: Command = new Command('neurand')
  .description("Random bytes from trained neural generators, and an auditor for anyone's generator")
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => write(text.replace(/^error:/, 'neurand:')) })
  .hook('preAction', (_, command) => {
    running = command;
  })
  .exitOverride();

/** The library calls an option `seedHex`, where its user typed `--seed-hex`. */
function withFlagName(message: string): string {
  return message.replace(
    /^\w+(?= must be )/,
    (name) => running?.options.find((option) => option.attributeName() === name)?.long ?? name,
  );
}

function exitWith(error: unknown): never {
  if (error instanceof CommanderError) process.exit(error.exitCode === 0 ? EXIT_CODES.pass : EXIT_CODES.badUsage);
  const { code, syscall } = error as NodeJS.ErrnoException;
  // The reader has all that it wants, as in `neurand bytes | head`.
  if (code === 'EPIPE') process.exit();
  const isExplained = error instanceof NeurandError || syscall !== undefined;
  console.error('neurand:', isExplained ? withFlagName((error as Error).message) : error);
  // Never 1, which scripts read as a failed audit.
  process.exit(EXIT_CODES.badUsage);
}

const named: string = process.argv[2];
const loaders = Object.hasOwn(COMMANDS, named) ? [COMMANDS[named]] : Object.values(COMMANDS);
for (const { addCommand } of await Promise.all(loaders.map((load) => load()))) addCommand(program);

trimVariables();
setNativeVariables();
process.stdout.on('error', exitWith);
await program.parseAsync().catch(exitWith);
