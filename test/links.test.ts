// Every relative link and anchor in the Markdown files resolves, and so does each page that a comment names.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from './support/cli.ts';

const read = (path) => readFileSync(resolve(projectRoot, path), 'utf8');
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);
const prose = (markdown) => markdown.replace(/^```.*?^```/gms, '');
const filesIn = (folder) =>
  readdirSync(join(projectRoot, folder), { recursive: true }).map((name) => join(folder, name));

/** As GitHub makes them, for headings that do not repeat. */
const anchors = (path) =>
  captures(prose(read(path)), /^#+ (.*)/gm).map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

function resolves(link, page) {
  const [file, anchor] = link.split('#');
  const path = file === '' ? page : resolve(projectRoot, dirname(page), file);
  return existsSync(resolve(projectRoot, path)) && (anchor === undefined || anchors(path).includes(anchor));
}

const brokenLinks = (markdown, page) =>
  captures(prose(markdown), /(?:\]\(|src=")(?!\w+:)([^)"]+)/g).filter((link) => !resolves(link, page));

const pages = ['README.md', 'sdk/README.md', ...filesIn('docs').filter((path) => path.endsWith('.md'))];

test('a missing file, anchor or picture is found', () => {
  const markdown = '[a](docs/api.md#errors) [b](gone.md) [c](#gone) [d](https://example.com) <img src="gone.png">';
  expect(brokenLinks(markdown, 'README.md')).toEqual(['gone.md', '#gone', 'gone.png']);
});

test.for(pages)('the links of %s resolve, and no two headings share an anchor', (page) => {
  expect(brokenLinks(read(page), page)).toEqual([]);
  expect(anchors(page)).toEqual([...new Set(anchors(page))]);
});

test('the pages that source files name exist', () => {
  const named = ['src', 'sdk', 'benchmarks', 'deploy']
    .flatMap(filesIn)
    .filter((path) => /\.(ts|yaml|conf|md)$/.test(path))
    .flatMap((path) => captures(read(path), /\b(docs\/[\w-]+\.md(?:#[\w-]+)?)/g));
  expect(named).not.toEqual([]);
  expect(named.filter((link) => !resolves(link, 'README.md'))).toEqual([]);
});
