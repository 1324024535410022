// Turns figures that are read at the time of a scrape into Prometheus's text.
import { Counter, collectDefaultMetrics, Gauge, Registry } from 'prom-client';

export interface Sample {
  value: number;
  labels: Record<string, string>;
}

/** A name that ends in `_total` is a counter, and any other a gauge. */
export type Family = [name: string, help: string, samples: Sample[]];

export interface Exposition {
  text: string;
  contentType: string;
}

/** No sample for a value that is not known. */
export function sample(value: number | boolean | undefined, labels: Sample['labels'] = {}): Sample[] {
  return value === undefined ? [] : [{ value: Number(value), labels }];
}

export function toSeconds(time: string | Date | undefined): number | undefined {
  return time === undefined ? undefined : new Date(time).getTime() / 1000;
}

/** The library's own figures for the process, which it collects from the first scrape on. */
let processRegistry: Registry | undefined;

export async function expose(families: Family[], ...others: Registry[]): Promise<Exposition> {
  if (!processRegistry) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  const registry = Registry.merge([processRegistry, ...others]);
  for (const [name, help, samples] of families.filter(([, , known]) => known.length > 0)) {
    const settings = { name, help, labelNames: Object.keys(samples[0].labels), registers: [registry] };
    const metric = name.endsWith('_total') ? new Counter(settings) : new Gauge(settings);
    for (const { labels, value } of samples) metric.inc(labels, value);
  }
  return { text: await registry.metrics(), contentType: registry.contentType };
}
