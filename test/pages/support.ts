import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseHTML } from 'linkedom';
import { expect } from 'vitest';
import { DESKTOP, PHONE } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';

const TABLET = { width: 700, height: 900 };
const LEAST_TEXT_PIXELS = 10.5;

/** Would run a script, fetch an image, break out of a title, attribute or comment, and force a sideways scroll. */
export const HOSTILE = `</title></style>"'--><script>document.title='run'</script><img src=absent.png>&lt;${'W'.repeat(120)}`;

export function asFileUrl(html) {
  const path = join(scratchFolder(), 'page.html');
  writeFileSync(path, html);
  return pathToFileURL(path).href;
}

/** The text of each card, by its heading. */
export function cardsOf(html) {
  const sections = [...parseHTML(html).document.querySelectorAll('section')];
  return Object.fromEntries(sections.map((card) => [card.querySelector('h2').textContent, card.textContent]));
}

/** Runs in the browser. */
function findFaults(leastTextPixels) {
  const faults = [];
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push(`scrolls sideways to ${scrollWidth}`);
  for (const element of document.querySelectorAll('script, img:not([src^="data:"])')) faults.push(element.outerHTML);
  for (const image of document.images) if (image.naturalWidth === 0) faults.push(`broken image: ${image.alt}`);
  for (const holder of new Set([...document.querySelectorAll('svg')].map((svg) => svg.parentElement))) {
    const shown = [...holder.querySelectorAll('svg')].filter((svg) => svg.checkVisibility());
    if (shown.length !== 1) faults.push(`${shown.length} drawings of one chart`);
  }
  for (const text of document.querySelectorAll('svg text')) {
    const box = text.getBoundingClientRect();
    if (box.width === 0) continue;
    const card = text.closest('section').getBoundingClientRect();
    const pixels = Number.parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
    if (pixels < leastTextPixels) faults.push(`${text.textContent} is ${pixels} pixels high`);
    if (box.left < card.left || box.right > card.right) faults.push(`${text.textContent} leaves its card`);
  }
  return faults;
}

/** What every page must do: ask for nothing but itself, log no error, and be legible at each width. */
export async function expectSoundPage({ page, requests, errors }) {
  await page.evaluate(() => {
    // Cancels a pending refresh, which would replace the page while it is measured.
    window.stop();
    for (const details of document.querySelectorAll('details')) details.open = true;
  });
  for (const viewport of [DESKTOP, TABLET, PHONE]) {
    await page.setViewportSize(viewport);
    expect(await page.evaluate(findFaults, LEAST_TEXT_PIXELS), `at ${viewport.width} pixels`).toEqual([]);
  }
  expect(await page.innerText('body')).not.toMatch(/\b(NaN|undefined|null|Infinity)\b|\[object/);
  expect(new Set(requests.filter((url) => !url.startsWith('data:')))).toEqual(new Set([page.url()]));
  expect(errors).toEqual([]);
}
