import { type Command, Option } from 'commander';
import { checkInteger } from '../../sdk/arguments.ts';
import { DEFAULT_LEASE_MS, LEAST_LEASE_MS, MOST_LEASE_MS, MOST_THREADS } from '../audit/tasks/queue/settings.ts';
import { wholeNumber } from './parsers.ts';

interface Options {
  queue: string;
  threads?: number;
  lease: number;
}

async function work({ queue, threads, lease }: Options): Promise<void> {
  if (threads !== undefined) checkInteger('--threads', threads, 1, MOST_THREADS);
  checkInteger('--lease', lease, LEAST_LEASE_MS / 1000, MOST_LEASE_MS / 1000);
  const drain = new AbortController();
  // A second signal finds no listener, and ends the process at once.
  for (const signal of ['SIGTERM', 'SIGINT']) process.once(signal, () => drain.abort());

  const { destination, pino } = await import('pino');
  const { runWorker } = await import('../audit/tasks/queue/worker.ts');
  const { defaultWorkerCount } = await import('../audit/tasks/worker-pool.ts');
  await runWorker(queue, {
    threads: threads ?? defaultWorkerCount(),
    leaseMs: 1000 * lease,
    log: pino(destination({ dest: process.stderr.fd, sync: true })),
    drain: drain.signal,
  });
}

export function addWorkerCommand(program: Command): void {
  program
    .command('worker')
    .description('run the tasks of `neurand audit --queue`')
    .addOption(
      new Option('--queue <url>', 'redis://HOST:PORT, or rediss://').env('NEURAND_QUEUE').makeOptionMandatory(),
    )
    .addOption(
      new Option('--threads <count>', 'tasks to run at once (default: one a core, up to 4)')
        .env('NEURAND_THREADS')
        .argParser(wholeNumber),
    )
    .addOption(
      new Option('--lease <seconds>', 'how long it may be silent before its tasks go to other workers')
        .env('NEURAND_LEASE')
        .argParser(wholeNumber)
        .default(DEFAULT_LEASE_MS / 1000),
    )
    .addHelpText('after', "\nRedis's password may be in the URL, or in NEURAND_QUEUE_PASSWORD.")
    .action(work);
}
