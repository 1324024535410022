// The frame and the boxes that every page is made of.
import { raw } from 'hono/html';
import { type Content, html, type Markup } from './markup.ts';
import { STYLE } from './style.ts';

/** The browser itself then refuses any script, and anything from the network. */
export const CONTENT_SECURITY_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

export type Tone = 'good' | 'bad' | 'warn' | 'plain';

export interface PageHeading {
  /** Such as "audit". */
  kind: string;
  title: string;
  refreshSeconds?: number;
}

export interface CardHeading {
  title: string;
  badge?: Content;
  /** Takes the page's whole width, and not half. */
  isFull?: boolean;
}

export function page({ kind, title, refreshSeconds }: PageHeading, ...cards: Content[]): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${CONTENT_SECURITY_POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
${refreshSeconds !== undefined && html`<meta http-equiv="refresh" content="${refreshSeconds}">`}
<title>${title} · neurand ${kind}</title>
<link rel="icon" href="data:,">
<style>${raw(STYLE)}</style>
</head>
<body>
<header><p class="kind">neurand ${kind}</p><h1>${title}</h1></header>
<main>${cards}</main>
</body>
</html>
`.toString();
}

export function banner(tone: Tone, word: string, lead: string, ...details: Content[]): Markup {
  return html`<section class="banner ${tone}"><h2>${word}</h2><p class="lead">${lead}</p>${details}</section>`;
}

export function card({ title, badge, isFull }: CardHeading, ...body: Content[]): Markup {
  return html`<section class="${isFull && 'full'}"><div class="heading"><h2>${title}</h2>${badge}</div>${body}</section>\n`;
}

export function badge(tone: Tone, text: string): Markup {
  return html`<span class="badge ${tone}">${text}</span>`;
}

/** What a picture shows of this source. */
export function finding(text: string, isFlaw: boolean = false): Markup {
  return html`<p class="finding ${isFlaw && 'bad'}">${text}</p>`;
}

export function note(...text: Content[]): Markup {
  return html`<p class="muted">${text}</p>`;
}

export function bullets(items: Content[]): Content {
  return items.length > 0 && html`<ul>${items.map((item) => html`<li>${item}</li>`)}</ul>`;
}

export function facts(values: Record<string, Content>): Markup {
  const given = Object.entries(values).filter(([, value]) => value !== undefined);
  return html`<dl>${given.map(([name, value]) => html`<div><dt>${name}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** `labelled` names the columns whose cells mean nothing without their heading, which a narrow screen then repeats. */
export function table(headings: string[], rows: Content[][], labelled: string[] = headings): Markup {
  const cell = (content: Content, column: number): Markup =>
    html`<td data-heading="${labelled.find((heading) => heading === headings[column])}">${content}</td>`;
  return html`<table><thead><tr>${headings.map((heading) => html`<th>${heading}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cell)}</tr>\n`)}</tbody></table>`;
}

export function folded(summary: string, content: Content): Markup {
  return html`<details><summary>${summary}</summary>${content}</details>`;
}
