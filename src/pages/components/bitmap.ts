import { encode } from 'fast-png';
import type { Bitmap } from '../../audit/pictures/bitmap.ts';
import { html, type Markup } from './markup.ts';

export function bitmapImage(description: string, { width, pixels }: Bitmap): Markup {
  const data = Buffer.from(pixels, 'base64');
  const png = Buffer.from(encode({ width, height: data.length / width, data, channels: 1 }));
  return html`<img class="bitmap" alt="${description}" src="data:image/png;base64,${png.toString('base64')}">`;
}
