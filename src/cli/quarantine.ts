import { existsSync } from 'node:fs';
import { type Command, Option } from 'commander';
import { NeurandError } from '../core/error.ts';
import { defaultDataDir } from '../guard/defaults.ts';
import { withVariable } from './variables.ts';

interface Options {
  dataDir: string;
  json?: boolean;
}

/** A mistyped directory must not read as "nothing is quarantined". */
async function quarantineFolder(dataDir: string): Promise<string> {
  const folder = (await import('../guard/data-dir.ts')).foldersOf(dataDir).quarantine;
  if (existsSync(folder)) return folder;
  throw new NeurandError('NOT_FOUND', `${JSON.stringify(dataDir)} is not a server's data directory; give --data-dir`);
}

async function listQuarantines({ dataDir, json }: Options): Promise<void> {
  const { quarantinedModels, readQuarantine } = await import('../guard/quarantine/files.ts');
  const folder = await quarantineFolder(dataDir);
  const records = await Promise.all((await quarantinedModels(folder)).map((model) => readQuarantine(folder, model)));
  const entries = records.map(
    ({ model, since, reason }) => `${model.name}  sha256:${model.weightsSha256}\n  Since ${since}, because ${reason}.`,
  );
  console.log(json ? JSON.stringify(records, null, 2) : entries.join('\n') || 'No model is quarantined.');
}

async function lift(nameOrHash: string, { dataDir }: Options): Promise<void> {
  const { liftQuarantine } = await import('../guard/quarantine/files.ts');
  const names = (await liftQuarantine(await quarantineFolder(dataDir), nameOrHash)).map(({ name }) => name);
  console.log(`Lifted the quarantine of ${names.join(', ')}. A running server checks it again, and then serves it.`);
}

function dataDirOption(): Option {
  return withVariable(new Option('--data-dir <dir>', "the server's data directory")).default(defaultDataDir());
}

export function addCommand(program: Command): void {
  const command = program.command('quarantine').description('list the quarantined models, or lift a quarantine');
  command
    .command('list', { isDefault: true })
    .description('list the quarantined models, each with its reason')
    .addOption(dataDirOption())
    .option('--json', 'print the list as JSON')
    .action(listQuarantines);
  command
    .command('lift')
    .description('let a model be served again')
    .argument('<model>', 'its name, or at least 8 digits of its weights hash')
    .addOption(dataDirOption())
    .action(lift);
}
