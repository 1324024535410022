import { encode } from 'fast-png';
import type { Bitmap } from '../../audit/pictures/bitmap.ts';
import { html, type Markup } from './markup.ts';

const MOST_PIXELS = 512;

export function bitmapImage(description: string, { width, pixels }: Bitmap): Markup {
  const data = Buffer.from(pixels, 'base64');
  const png = Buffer.from(encode({ width, height: data.length / width, data, channels: 1 }));
  // Scaled by a whole number where there is room, since uneven pixels would draw a grid that is not in the data.
  const shownWidth = width * Math.floor(MOST_PIXELS / width);
  return html`<img class="bitmap" style="max-width: ${shownWidth}px" alt="${description}" src="data:image/png;base64,${png.toString('base64')}">`;
}
