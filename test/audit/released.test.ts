// The reports in released/ were written by release 0.1 (commit e43490a), and must never be written again.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { auditPage } from '../../src/pages/index.ts';
import { cardsOf } from '../pages/support.ts';

test.each([
  ['failed-device', ['Likely causes', 'Bitmap', 'Power spectrum', 'Predictors', 'SP 800-22 p-values']],
  ['passed-model', ['Predictors', 'SP 800-22 p-values', 'SP 800-90B entropy estimates']],
  ['too-short', ['Predictors']],
])('the released report %s opens whole', async (name, titles) => {
  const report = JSON.parse(String(gunzipSync(readFileSync(new URL(`released/${name}.json.gz`, import.meta.url)))));
  const cards = cardsOf(await auditPage(report));
  expect(Object.keys(cards)).toEqual(expect.arrayContaining(titles));
  expect(cards[report.verdict.toUpperCase()]).toContain(report.summary.slice(20));
  for (const { finding } of report.checks) expect(cards['Every check']).toContain(finding);
  expect(Object.values(cards).join()).not.toMatch(/undefined|NaN/);
});
