import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { blankCard, readCard, recordFinding, refuseFailedAudit, writeCard } from '../../src/generator/card.ts';
import { loadModel, shippedModelNames } from '../../src/generator/model.ts';
import { neurand } from '../support/cli.ts';
import { writeModel } from '../support/model-folders.ts';

const refusal = (pattern) =>
  expect.objectContaining({ code: 'INVALID_MODEL', message: expect.stringMatching(pattern) });
const oneLayerModel = () => loadModel(writeModel('shallow', loadModel('gan-v1').weights.slice(0, 16)));

test.each(shippedModelNames())("%s's card records its recipe, its speed and a passed audit", (name) => {
  const { command, speed, audit } = readCard(loadModel(name));
  expect(command).toMatch(/^neurand train /);
  expect(speed.bytesPerSecond).toBeGreaterThan(100_000);
  expect(audit).toMatchObject({ verdict: 'pass', bytes: 12_500_000 });
});

test('models shows every shipped card, as text and as JSON', async () => {
  const [text, json] = await Promise.all([neurand(['models']), neurand(['models', '--json'])]);
  const cards = shippedModelNames().map((name) => ({ name, ...readCard(loadModel(name)) }));
  expect(JSON.parse(json.stdout)).toMatchObject(cards);
  for (const { weightsSha256, command, audit, findings } of cards) {
    for (const fact of [weightsSha256, command, audit.summary, ...findings.flatMap(Object.values)]) {
      expect(text.stdout).toContain(fact);
    }
  }
});

test('a weak model may be served until it is measured, which keeps the rest of its card', async () => {
  const model = oneLayerModel();
  expect(() => refuseFailedAudit(model)).not.toThrow();
  const findings = [{ name: 'Note', result: '\x1b[2Jclear', command: 'true' }];
  writeCard(model.folder, { ...blankCard(model.info.weightsSha256), findings });
  expect(() => refuseFailedAudit(model)).not.toThrow();

  const { code, stdout } = await neurand(['models', model.folder, '--measure']);
  expect(code).toBe(1);
  expect(stdout).toMatch(/Speed +[\d.]+ [MG]B\/s[\s\S]*Audit of 12.5 MB +FAIL/);
  expect(stdout).toContain('\\u{1b}[2Jclear');
  expect(readCard(model).findings).toEqual(findings);
  expect(() => refuseFailedAudit(model)).toThrow(refusal(/shallow cannot be served: its card records a failed audit/));
}, 300_000);

test('a finding that is measured again replaces the old one, and leaves the others', () => {
  const model = oneLayerModel();
  const [first, other, second] = ['a', 'b', 'a'].map((name, index) => ({ name, result: `${index}`, command: 'true' }));
  for (const finding of [first, other, second]) recordFinding(model, finding);
  expect(readCard(model).findings).toEqual([other, second]);
});

test.each([
  [/card.json is not valid JSON/, () => '{'],
  [/card.json describes other weights/, (card) => ({ ...card, weightsSha256: '00' })],
  [/card.json:formatVersion/, (card) => ({ ...card, formatVersion: 2 })],
  [/card.json:audit:verdict/, (card) => ({ ...card, audit: { verdict: 'FAIL', bytes: 1, summary: '' } })],
  [/card.json: Unrecognized key: "audits"/, (card) => ({ ...card, audits: [] })],
])('a card is refused with %s, and its model still loads', (pattern, damage) => {
  const { folder, info } = oneLayerModel();
  const card = damage(blankCard(info.weightsSha256));
  writeFileSync(join(folder, 'card.json'), typeof card === 'string' ? card : JSON.stringify(card));
  const model = loadModel(folder);
  expect(() => refuseFailedAudit(model)).toThrow(refusal(pattern));
});

test('--measure rewrites only the cards that are named', async () => {
  expect(await neurand(['models', '--measure'])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/given with/),
  });
});
