import type { AuditProgress } from '../audit/index.ts';
import { figure } from '../audit/wording.ts';
import { printable } from '../core/printable.ts';

const BAR_WIDTH = 30;
/** A terminal redraws one line. A log gets a new line each time, so it gets few. */
const INTERVAL_MS: number = process.stderr.isTTY ? 200 : 5000;
const ERASE_LINE = '\r\x1b[K';

/** Without a known size, a marker runs along the bar. */
function bar(share: number | undefined, frame: number): string {
  const drawn = share === undefined ? `${' '.repeat(frame % BAR_WIDTH)}#` : '#'.repeat(Math.round(share * BAR_WIDTH));
  return `[${drawn.padEnd(BAR_WIDTH)}]${share === undefined ? '' : ` ${Math.floor(100 * share)}%`}`;
}

/** Draws on standard error, and stays silent through a short audit. */
export class ProgressBar {
  #drawnAt: number = performance.now();
  #frames: number = 0;

  update({ phase, samples, share }: AuditProgress): void {
    if (performance.now() - this.#drawnAt < INTERVAL_MS) return;
    this.#drawnAt = performance.now();
    const line = `${bar(share, this.#frames++)} ${phase}${samples === 0 ? '' : `, ${figure(samples)} samples`}`;
    process.stderr.write(process.stderr.isTTY ? `${ERASE_LINE}${line}` : `${line}\n`);
  }

  /** Prints a line that stays, in place of the bar. */
  say(line: string): void {
    this.clear();
    console.error(printable(line));
  }

  clear(): void {
    if (process.stderr.isTTY && this.#frames > 0) process.stderr.write(ERASE_LINE);
  }
}
