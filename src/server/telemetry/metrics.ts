import { type AuditSummary, GUARD_STATES, type Health, type ModelHealth } from '../../wire/evidence.ts';
import type { ServerParts } from '../parts.ts';
import { type Exposition, expose, type Family, type Sample, sample, toSeconds } from './exposition.ts';

function trafficFamilies({ service, calls, telemetry, certificate }: ServerParts): Family[] {
  const bytes = service.models
    .list()
    .flatMap(({ name }) => sample(telemetry.bytesByModel.get(name) ?? 0, { model: name }));
  const expiry = sample(toSeconds(certificate?.expiresAt));
  return [
    ['neurand_bytes_total', 'Random bytes served.', bytes],
    ['neurand_open_streams', 'Streams and self-tests that are open.', sample(calls.streams)],
    ['neurand_held_reply_bytes', 'Bytes of large replies not yet read.', sample(calls.replyBytes)],
    ['neurand_ready', 'Whether the server is ready.', sample(service.isReady())],
    ['neurand_certificate_expiry_timestamp_seconds', 'When the TLS certificate expires.', expiry],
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
    ['neurand_model_quarantined', 'Whether a model is quarantined.', quarantines],
    ['neurand_model_margin_layers', 'Layers above the deepest cut that the adversary has broken.', margins],
    ['neurand_guard_score_bits', "The adversary's latest score.", each((model) => model.scoreBits)],
    ['neurand_guard_samples_total', 'Samples attacked.', each((model) => model.samplesAttacked)],
    ['neurand_guard_state', 'Whether the guard is in a state.', states],
    ['neurand_guard_restarts_total', 'Restarts of the adversary.', sample(guard.restarts)],
    ['neurand_last_audit_timestamp_seconds', "When a model's latest audit finished.", lastAudits],
  ];
}

export async function scrape(parts: ServerParts): Promise<Exposition> {
  const { guard } = parts.service;
  // A scrape matters most when the disk is in trouble.
  const audits = await guard.audits().catch(() => []);
  const { registry } = await parts.telemetry.metrics;
  return expose([...trafficFamilies(parts), ...guardFamilies(guard.health(), audits)], registry);
}
