import type { Metric, Registry } from 'prom-client';
import { type AuditSummary, GUARD_STATES, type Health, type ModelHealth } from '../../wire/evidence.ts';
import type { ServerParts } from '../parts.ts';
import { DURATION_BOUNDS_SECONDS, type Durations } from './telemetry.ts';

interface Sample {
  value: number;
  labels?: Record<string, string | number>;
  metricName?: string;
}

type Family = [name: string, type: 'counter' | 'gauge' | 'histogram', help: string, values: Sample[]];

const DURATION = 'neurand_get_bytes_duration_seconds';

/** No sample for a value that is not known. */
function sample(value: number | boolean | undefined, labels?: Sample['labels']): Sample[] {
  return value === undefined ? [] : [{ value: Number(value), labels }];
}

function toSeconds(time: string | Date | undefined): number | undefined {
  return time === undefined ? undefined : new Date(time).getTime() / 1000;
}

function histogram(protocol: string, { buckets, totalSeconds }: Durations): Sample[] {
  let count = 0;
  const cumulative = [...DURATION_BOUNDS_SECONDS, '+Inf'].map((le, index) => {
    count += buckets[index];
    return { metricName: `${DURATION}_bucket`, labels: { protocol, le }, value: count };
  });
  return [
    ...cumulative,
    { metricName: `${DURATION}_sum`, labels: { protocol }, value: totalSeconds },
    { metricName: `${DURATION}_count`, labels: { protocol }, value: count },
  ];
}

function trafficFamilies({ service, calls, telemetry, certificate }: ServerParts): Family[] {
  const requests = Object.entries(telemetry.calls).flatMap(([protocol, operations]) =>
    [...operations].flatMap(([operation, outcomes]) =>
      [...outcomes].flatMap(([code, count]) => sample(count, { protocol, operation, code })),
    ),
  );
  const durations = Object.entries(telemetry.durations).flatMap((entry) => histogram(...entry));
  const bytes = service.models
    .list()
    .flatMap(({ name }) => sample(telemetry.bytesByModel.get(name) ?? 0, { model: name }));
  const expiry = sample(toSeconds(certificate?.expiresAt));
  return [
    ['neurand_requests_total', 'counter', 'Calls that have ended.', requests],
    [DURATION, 'histogram', 'The time taken by single replies.', durations],
    ['neurand_bytes_total', 'counter', 'Random bytes served.', bytes],
    ['neurand_open_streams', 'gauge', 'Streams and self-tests that are open.', sample(calls.streams)],
    ['neurand_held_reply_bytes', 'gauge', 'Bytes of large replies not yet read.', sample(calls.replyBytes)],
    ['neurand_ready', 'gauge', 'Whether the server is ready.', sample(service.isReady())],
    ['neurand_certificate_expiry_timestamp_seconds', 'gauge', 'When the TLS certificate expires.', expiry],
  ];
}

function guardFamilies({ guard, models }: Health, audits: AuditSummary[]): Family[] {
  const each = (read: (model: ModelHealth) => number | boolean | undefined): Sample[] =>
    models.flatMap((model) => sample(read(model), { model: model.name }));
  const quarantines = each(({ quarantine }) => quarantine !== undefined);
  const margins = each(({ margin }) => margin && margin.layers - margin.deepestBroken);
  const states = GUARD_STATES.flatMap((state) => sample(guard.state === state, { state }));
  const lastAudits = models.flatMap(({ name }) => {
    const last = audits.find(({ model }) => model.name === name);
    return last ? sample(toSeconds(last.finishedAt), { model: name, verdict: last.verdict }) : [];
  });
  return [
    ['neurand_model_quarantined', 'gauge', 'Whether a model is quarantined.', quarantines],
    ['neurand_model_margin_layers', 'gauge', 'Layers above the deepest cut that the adversary has broken.', margins],
    ['neurand_guard_score_bits', 'gauge', "The adversary's latest score.", each((model) => model.scoreBits)],
    ['neurand_guard_samples_total', 'counter', 'Samples attacked.', each((model) => model.samplesAttacked)],
    ['neurand_guard_state', 'gauge', 'Whether the guard is in a state.', states],
    ['neurand_guard_restarts_total', 'counter', 'Restarts of the adversary.', sample(guard.restarts)],
    ['neurand_last_audit_timestamp_seconds', 'gauge', "When a model's latest audit finished.", lastAudits],
  ];
}

/** The library's own figures for the process, which it collects from the first scrape on. */
let processRegistry: Registry | undefined;

export async function scrape(parts: ServerParts): Promise<{ text: string; contentType: string }> {
  // Loaded here, since it would add a fifth to the server's start-up.
  const { collectDefaultMetrics, Registry } = await import('prom-client');
  if (!processRegistry) {
    processRegistry = new Registry();
    collectDefaultMetrics({ register: processRegistry });
  }
  const { guard } = parts.service;
  // A scrape matters most when the disk is in trouble.
  const audits = await guard.audits().catch(() => []);
  const registry = Registry.merge([processRegistry]);
  for (const [name, type, help, values] of [...trafficFamilies(parts), ...guardFamilies(guard.health(), audits)]) {
    registry.registerMetric({ name, get: (): object => ({ name, type, help, values }) } as unknown as Metric);
  }
  return { text: await registry.metrics(), contentType: registry.contentType };
}
