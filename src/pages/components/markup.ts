import { html as escapingTemplate } from 'hono/html';
import type { HtmlEscapedString } from 'hono/utils/html';
import { printable } from '../../core/printable.ts';

/** Only `html` and hono's `raw` make these, so no plain string can pass for one. */
export type Markup = HtmlEscapedString;

/** `false` and `undefined` leave nothing. */
export type Content = Markup | string | number | false | undefined | Content[];

function toPrintable(content: Content): Content {
  if (Array.isArray(content)) return content.map(toPrintable);
  return typeof content === 'string' ? printable(content) : content;
}

/** Every string stays text: it can neither open a tag, leave a quoted attribute, nor reorder the line around it. */
export function html(template: TemplateStringsArray, ...contents: Content[]): Markup {
  return escapingTemplate(template, ...contents.map(toPrintable)) as Markup;
}
