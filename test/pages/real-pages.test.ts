// The pages as users meet them: from a running server, and from a training run.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, onTestFinished, test } from 'vitest';
import { loadModel } from '../../src/generator/model.ts';
import { browserForFile, lacksBrowser } from '../support/browser.ts';
import { neurand, scratchFolder } from '../support/cli.ts';
import { listen, TOKEN } from '../support/servers.ts';
import { cardsOf, expectSoundPage } from './support.ts';

const open = browserForFile();

describe.skipIf(lacksBrowser())('in a browser', () => {
  test("a server's page lists an audit, links to its report, and shows a quarantine by itself", async () => {
    const server = await listen([loadModel()], { tokens: [TOKEN] });
    onTestFinished(server.close);
    const headers = { authorization: `Bearer ${TOKEN}` };
    await (await fetch(`${server.httpUrl}/v1/self-test`, { method: 'POST', headers })).text();

    const opened = await open(server.httpUrl, { httpCredentials: { username: 'any', password: TOKEN } });
    const { page } = opened;
    expect(await page.innerText('main')).toMatch(/Serving 1 of 1 model.*gan-v1\s+serving.*pass\s+gan-v1\s+self-test/s);
    const link = await page.locator('table a').evaluate((anchor) => anchor.href);
    expect(cardsOf(await (await fetch(link, { headers })).text()).PASS).toContain('131,072 samples');
    expect(await page.innerText('main'), 'no adversary runs').not.toContain('Safety margin');

    await server.quarantine('gan-v1');
    await page.getByText('Quarantined because a test said so.').waitFor({ timeout: 60_000 });
    await expectSoundPage(opened);
  });

  test("a training run's page shows its curves and two different bitmaps", async () => {
    const out = join(scratchFolder(), 'brief');
    expect(await neurand(['train', 'gan', '--steps', '2', '--backend', 'wasm', '--out', out])).toMatchObject({
      code: 0,
    });
    const opened = await open(pathToFileURL(join(out, 'training.html')).href);
    await expectSoundPage(opened);
    const sources = await opened.page.locator('img').evaluateAll((images) => images.map(({ src }) => src));
    expect(new Set(sources).size).toBe(2);
    expect(await opened.page.locator('svg:visible').count()).toBeGreaterThan(0);
  });
});
