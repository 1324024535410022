import type { Settings } from '../settings.ts';

export interface Timeouts {
  /** For a TLS handshake, and for a whole request, however steadily it trickles in. */
  requestMs: number;
  /** For a connection without calls. */
  connectionMs: number;
  /** For a client to take a chunk or a reply. */
  readerMs: number;
}

/** Connections outlast the 60 seconds for which most proxies keep theirs, so that a proxy never picks one as it closes. */
export function toTimeouts({ idleTimeoutMs }: Pick<Settings, 'idleTimeoutMs'>): Timeouts {
  return {
    requestMs: Math.min(idleTimeoutMs, 10_000),
    connectionMs: Math.min(idleTimeoutMs, 75_000),
    readerMs: idleTimeoutMs,
  };
}
