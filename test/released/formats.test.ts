// What users have stored must open whole in every later release. The samples in 0.1.0/ were written by that release,
// and are never edited:
//   model/        neurand train gan --layers 2 --steps 2 --backend wasm; neurand models model --measure
//   stopped/      the same training, stopped after its first step
//   data/         neurand audit --data-dir data --effort quick, on that model (which failed) and on gan-v1
//   shipped-card/ the card of gan-v1
import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readCard, refuseFailedAudit } from '../../src/generator/card.ts';
import { checkKnownAnswers } from '../../src/generator/known-answers.ts';
import { loadModel } from '../../src/generator/model.ts';
import { createGenerator } from '../../src/index.ts';
import { train } from '../../src/training/train.ts';
import { connect, serverForTest } from '../server/clients.ts';
import { scratchFolder } from '../support/cli.ts';

const sample = (...parts) => join(import.meta.dirname, '0.1.0', ...parts);
const jsonOf = (...parts) => JSON.parse(readFileSync(sample(...parts), 'utf8'));

function copyOf(folder) {
  const copy = join(scratchFolder(), folder);
  cpSync(sample(folder), copy, { recursive: true });
  return copy;
}

test('a model folder gives the stream that it gave', async () => {
  checkKnownAnswers(loadModel(sample('model')));
  const rng = await createGenerator({ seed: 1, model: sample('model') });
  expect(rng.randomBytes(16).toString('hex')).toBe('7e709392bd3fef52f165b2aeed0b1ce5');
});

test('cards are read whole, and a failed audit still bars its model', () => {
  const model = loadModel(sample('model'));
  expect(readCard(model)).toMatchObject(jsonOf('model/card.json'));
  expect(() => refuseFailedAudit(model)).toThrow('records a failed audit');
  const shipped = { folder: sample('shipped-card'), info: loadModel('gan-v1').info };
  expect(readCard(shipped)).toMatchObject(jsonOf('shipped-card/card.json'));
});

test('a server obeys the quarantine in a data directory, and serves each stored audit and its page', async () => {
  const server = await serverForTest({ dataDir: copyOf('data') }, [loadModel(sample('model'))]);
  const client = connect('http', server);
  const { since, reason } = jsonOf('data/quarantine', readdirSync(sample('data/quarantine'))[0]);
  expect((await client.health()).models[0].quarantine).toEqual({ since, reason });

  const files = readdirSync(sample('data/audits'));
  expect(await client.audits()).toHaveLength(files.length);
  for (const file of files) {
    const { sha256: _, ...stored } = jsonOf('data/audits', file);
    expect(await client.audit(stored.id)).toMatchObject(stored);
    const page = await (await fetch(`${server.httpUrl}/audits/${stored.id}`)).text();
    expect(page).toContain('Predictor: correlation');
  }
});

test('a checkpoint resumes, and ends at the weights of a run that was never stopped', async () => {
  const out = copyOf('stopped');
  await train({ recipe: 'gan', seed: '0', layers: 2, steps: 2, backend: 'wasm', out });
  const logged = readFileSync(join(out, 'training-log.csv'), 'utf8');
  expect(logged.match(/^\d+/gm)).toEqual(['1', '2']);
  expect(loadModel(out).weights).toEqual(loadModel(sample('model')).weights);
});
