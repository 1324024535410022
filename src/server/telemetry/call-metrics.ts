import { Counter, Histogram, Registry } from 'prom-client';

/** What is counted as each call ends. */
export class CallMetrics {
  readonly registry: Registry = new Registry();
  readonly requests: Counter = new Counter({
    name: 'neurand_requests_total',
    help: 'Calls that have ended.',
    labelNames: ['protocol', 'operation', 'code'],
    registers: [this.registry],
  });
  readonly durations: Histogram = new Histogram({
    name: 'neurand_get_bytes_duration_seconds',
    help: 'The time taken by single replies.',
    labelNames: ['protocol'],
    buckets: [0.0005, 0.002, 0.01, 0.05, 0.25, 1, 10],
    registers: [this.registry],
  });

  constructor() {
    for (const protocol of ['http', 'grpc']) this.durations.zero({ protocol });
  }
}
