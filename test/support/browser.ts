// Headless Chromium. Use as `describe.skipIf(lacksBrowser())`.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { lacksProgram } from './outside.ts';

export const DESKTOP = { width: 1280, height: 900 };
export const PHONE = { width: 360, height: 740 };

/** Chromium calls home at start-up unless told not to. With the last flag, no other name resolves either. */
const OFFLINE_FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
];

export const lacksBrowser = () => lacksProgram('chromium');

async function launch() {
  const { chromium } = await import('playwright-core');
  const paths = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  return chromium.launch({ executablePath: paths.find(existsSync), args: OFFLINE_FLAGS });
}

/**
 * One browser for a test file, started when first needed. Returns `open(url, contextOptions)`, whose page closes with
 * the test. `requests` gathers the URL of everything that the page asks for, and `errors` all that its console shows.
 */
export function browserForFile() {
  let browser: ReturnType<typeof launch> | undefined;
  afterAll(async () => (await browser)?.close());

  return async function open(url, contextOptions = {}) {
    browser ??= launch();
    const page = await (await browser).newPage({ viewport: DESKTOP, ...contextOptions });
    onTestFinished(() => page.close());
    const requests = [];
    const errors = [];
    page.on('request', (request) => requests.push(request.url()));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    page.on('pageerror', (error) => errors.push(error.message));
    const response = await page.goto(url);
    return { page, response, requests, errors };
  };
}
