// Alarms and the closing line go to standard output. The live summary and other news go to standard error.
import { counted, figure, rounded } from '../../audit/wording.ts';
import { printable } from '../../core/printable.ts';
import { sum } from '../../math/numbers.ts';
import type { Alarm, MonitorStatus } from '../../monitor/status.ts';

/** A terminal redraws its summary. A log gets a new one each time, so it gets few. */
const INTERVAL_MS: number = process.stderr.isTTY ? 500 : 60_000;

const alarmsOf = ({ alarmCounts }: MonitorStatus): number => sum(Object.values(alarmCounts));

function summaryLines(status: MonitorStatus): string[] {
  const { state, samples, samplesPerSecond, estimate, claim, scoreBits } = status;
  const entropy = estimate === undefined ? 'no entropy estimate yet' : `about ${estimate.toFixed(2)} bits a sample`;
  return [
    `${state.toUpperCase()}: ${counted(samples, 'sample')}, ${rounded(samplesPerSecond)} a second, ${counted(alarmsOf(status), 'alarm')}`,
    `${entropy}${claim === undefined ? '' : ` (claim: ${claim})`}, best predictor's score ${scoreBits.toFixed(1)} bits`,
  ];
}

export class Terminal {
  readonly #isJson: boolean;
  #drawnLines: number = 0;

  constructor(isJson: boolean) {
    this.#isJson = isJson;
  }

  say(message: string): void {
    this.#erase();
    console.error(printable(message));
  }

  announce(alarm: Alarm): void {
    const { time, finding, saved } = alarm;
    const where = saved ? ` The ${figure(saved.samples)} samples around it are in ${saved.file}` : '';
    this.#print({ event: 'alarm', ...alarm }, `ALARM at ${time}: ${finding}${where}`);
  }

  conclude(status: MonitorStatus): void {
    const { readings: _, ...final } = status;
    const alarms = alarmsOf(status);
    this.#print(
      { event: 'end', ...final },
      `${alarms === 0 ? 'No alarm' : counted(alarms, 'alarm')} in ${counted(status.samples, 'sample')}.`,
    );
  }

  /** Returns a function that stops it. */
  keepDrawing(status: () => MonitorStatus): () => void {
    const timer = setInterval(() => this.#draw(summaryLines(status())), INTERVAL_MS);
    return (): void => {
      clearInterval(timer);
      this.#erase();
    };
  }

  #draw(lines: string[]): void {
    if (!process.stderr.isTTY) {
      console.error(lines.join('; '));
      return;
    }
    this.#erase();
    // A line that wrapped could not be erased.
    for (const line of lines) console.error(line.slice(0, (process.stderr.columns || 80) - 1));
    this.#drawnLines = lines.length;
  }

  #erase(): void {
    if (this.#drawnLines === 0) return;
    process.stderr.moveCursor(0, -this.#drawnLines);
    process.stderr.clearScreenDown();
    this.#drawnLines = 0;
  }

  #print(record: object, text: string): void {
    this.#erase();
    console.log(this.#isJson ? JSON.stringify(record) : printable(text));
  }
}
