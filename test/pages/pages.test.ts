import { describe, expect, test } from 'vitest';
import { html } from '../../src/pages/components/markup.ts';
import { auditPage } from '../../src/pages/index.ts';
import { renderStatusPage } from '../../src/pages/status.ts';
import { renderTrainingPage } from '../../src/pages/training.ts';
import { decimalText, quickAudit } from '../audit/support.ts';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { keystream } from '../support/keystream.ts';
import { asFileUrl, cardsOf, expectSoundPage, HOSTILE } from './support.ts';

const open = browserForFile();
const NOW = new Date('2030-05-06T07:08:09Z');
const EVERY_STAGE = { only: undefined, estimates: true, predictors: ['correlation', 'sparse-lag'], effort: 'quick' };

const pictured = (input, options) => quickAudit(input, { pictures: true, ...options });
const laserReport = pictured(
  { source: 'laser-chaos', bytes: 60_000 },
  { ...EVERY_STAGE, format: undefined, sequenceBits: 40_000 },
);

function statusWith(text) {
  const model = { name: text, weightsSha256: 'ab'.repeat(32) };
  const healthy = { ...model, name: 'gan-v1', margin: { layers: 6, deepestBroken: 2 }, scoreBits: 1.25 };
  const quarantine = { since: NOW.toISOString(), reason: text };
  const broken = { ...model, quarantine, margin: { layers: 2, deepestBroken: 2 }, scoreBits: 9000 };
  return {
    now: NOW,
    health: {
      status: 'degraded',
      guard: { state: 'unhealthy', reason: text, restarts: 3 },
      models: [healthy, broken].map((each) => ({ ...each, samplesAttacked: 123_456_789_012 })),
    },
    history: [2, 1, 0].map((minutes) => ({
      time: NOW.getTime() - 60_000 * minutes,
      bytesPerSecond: 25e6 * (minutes + 1),
      scoreBits: minutes === 2 ? {} : { 'gan-v1': minutes, [text]: 9000 },
    })),
    audits: Array.from({ length: 25 }, () => ({
      id: text,
      model,
      trigger: 'nightly',
      finishedAt: NOW.toISOString(),
      verdict: 'fail',
      summary: text,
    })),
  };
}

function runWith(text) {
  const log = [1, 2, 3].map((step) => ({ step, edge1: 1 / step, edge2: -step, [text]: 1e9 * step, [`${text}2`]: NaN }));
  const settings = { [text]: text, rates: [0.1, 0.2] };
  return {
    name: text,
    settings,
    log,
    before: new Uint8Array(9),
    after: keystream(8192),
    metricNotes: { [text]: text },
  };
}

test('text cannot become markup, or reorder its line', () => {
  expect(String(html`<p title="${'"\''}">${['<b>&', [html`<i></i>`], false, 0, 'a\u202eb']}</p>`)).toBe(
    '<p title="&quot;&#39;">&lt;b&gt;&amp;<i></i>0a\\u{202e}b</p>',
  );
});

test("an audit's page opens with the verdict and its cause, and explains the flaw", async () => {
  const report = await laserReport;
  const cards = cardsOf(await auditPage(report));
  expect(Object.keys(cards)).toEqual([
    ...['FAIL', 'Likely causes', 'Bitmap', 'Histogram', 'Autocorrelation', 'Power spectrum', 'Mean over time'],
    ...['Predictors', 'SP 800-22 p-values', 'SP 800-90B entropy estimates', 'Every check', 'Notes'],
  ]);
  expect(cards.FAIL).toMatch(/^FAILNot random, because .*Read 60,000 samples as simulated device/);
  expect(cards['Likely causes']).toMatch(/Echo: Each sample resembles the one 7,3\d\d before it\. Look for/);
  expect(cards.Autocorrelation).toMatch(/A peak stands alone at lag 7,3\d\d/);
  expect(cards['Power spectrum']).toContain('Not flat');
  expect(cards['SP 800-90B entropy estimates']).toContain(report.sp80090b.control.assessed.toFixed(3));
  expect(cards.Predictors).toContain('2 of 2 predictors beat chance');
  for (const text of Object.values(cards).slice(2, -2)) expect(text).toContain('healthy');
});

test('a healthy source has nothing in red, and a stuck bit has', async () => {
  const [good, stuck] = await Promise.all(
    [keystream(100_000), keystream(100_000).map((byte) => byte | 8)].map(async (bytes) =>
      auditPage(await pictured(bytes, { sequenceBits: 40_000 })),
    ),
  );
  const red = /<main>.*\bbad\b/s;
  expect(good).not.toMatch(red);
  expect(stuck).toMatch(red);
  expect(cardsOf(stuck).Histogram).toMatch(/Biased: 1 of 8 bits. Bit 3 is 1 in 100.0%/);
});

test('a report without pictures, as a server stores it, still makes a page', async () => {
  const stored = JSON.parse(JSON.stringify(await quickAudit(keystream(5000), { only: ['counts'] })));
  expect(Object.keys(cardsOf(await auditPage(stored)))).toEqual(['PASS', 'Every check', 'Notes']);
});

test('the status page gives each state, the margin, the throughput and the audits', () => {
  const cards = cardsOf(renderStatusPage(statusWith('weak')));
  expect(cards.DEGRADED).toContain('Serving 1 of 2 models. The guard is unhealthy.');
  expect(cards['gan-v1']).toMatch(/serving.*Safety margin4 layers.*1\.3 bits.*cut to 2 of its 6 layers/s);
  expect(cards.weak).toMatch(/quarantined.*2030-05-06 07:08:09.*broken the whole network/s);
  expect(cards["The adversary's score"]).toContain('Alarm');
  expect(cards.Throughput).toMatch(/^Throughput25 MB\/s/);
  expect(cards.Audits).toContain('The newest 20 of 25');
});

test("a run's numbered metrics share a chart", () => {
  const cards = cardsOf(renderTrainingPage(runWith('loss')));
  expect(Object.keys(cards)).toEqual(['Before training', 'After 3 steps', 'edge', 'loss', 'Settings']);
  expect(cards.edge).toContain('edge1edge2');
});

test('a curve joins the rows that have its metric', () => {
  const log = [{ step: 1, loss: 3 }, { step: 2 }, { step: 3, loss: 1 }];
  expect(renderTrainingPage({ ...runWith('loss'), log })).toMatch(/<path d="M[\d.,]+L[\d.,]+"/);
});

describe.skipIf(lacksBrowser())('in a browser', () => {
  const words = (count, toValue) =>
    decimalText(Array.from(new Int32Array(keystream(4 * count).buffer, 0, count), toValue));
  const text = { format: undefined };

  test.each([
    ['one byte', () => pictured(keystream(1), EVERY_STAGE)],
    ['constant data', () => pictured(new Uint8Array(3000), EVERY_STAGE)],
    ['1-bit samples', () => pictured({ source: 'ring-oscillators', bytes: 5000 }, { ...text, estimates: true })],
    ['alternating bits', () => pictured(new Uint8Array(3000).fill(0x55), { bits: 1 })],
    [
      'dice',
      () =>
        pictured(
          words(3000, (word) => 1 + ((word >>> 1) % 6)),
          { ...text, estimates: true },
        ),
    ],
    ['signed 32-bit samples', () => pictured(keystream(40_000), { format: 'i32le' })],
    [
      'a faint 32-bit signal',
      () =>
        pictured(
          words(3000, (word) => 4e9 + (word & 63)),
          { ...text, bits: 32 },
        ),
    ],
  ])('the page of %s is sound', async (_, makeReport) => {
    await expectSoundPage(await open(asFileUrl(await auditPage(await makeReport()))));
  });

  test.each([
    ['that has just started', { ...statusWith('weak'), history: [], audits: [] }, renderStatusPage],
    ['of no steps', { ...runWith('loss'), log: [] }, renderTrainingPage],
  ])('a server or run %s has a sound page', async (_, subject, render) => {
    await expectSoundPage(await open(asFileUrl(render(subject))));
  });

  async function hostileAuditPage() {
    const report = structuredClone(await laserReport);
    report.model = { name: HOSTILE, weightsSha256: HOSTILE, label: HOSTILE };
    report.input.notes.push(HOSTILE);
    Object.assign(report.checks[1], { cause: HOSTILE, finding: HOSTILE });
    report.predictors[0].weakness = HOSTILE;
    return auditPage(report, { title: HOSTILE });
  }

  test.each([
    ['audit', hostileAuditPage, 7],
    ['status', () => renderStatusPage(statusWith(HOSTILE)), 44],
    ['training', () => renderTrainingPage(runWith(HOSTILE)), 7],
  ])('hostile text stays text on the %s page', async (_, render, leastCount) => {
    const opened = await open(asFileUrl(await render()), { colorScheme: 'dark' });
    await expectSoundPage(opened);
    expect((await opened.page.textContent('body')).split(HOSTILE).length).toBeGreaterThan(leastCount);
  });

  test('text that is drawn inside a chart stays text too', async () => {
    const report = structuredClone(await laserReport);
    report.predictors[0].name = HOSTILE;
    const { page } = await open(asFileUrl(await auditPage(report)));
    expect(await page.locator('svg text').allTextContents()).toContain(HOSTILE);
    expect(await page.locator('script').count()).toBe(0);
  });

  test('the check of a page can fail', async () => {
    const faults = '<p style="width: 2000px">wide</p><style>svg { font-size: 7px }</style><script>1</script>';
    const opened = await open(asFileUrl(renderTrainingPage(runWith('loss')) + faults));
    const { actual } = await expectSoundPage(opened).catch((error) => error);
    expect(String(actual)).toMatch(/scrolls sideways.*<script>.*pixels high/s);
    expect(opened.errors.join()).toContain('Content Security Policy');
  });
});
