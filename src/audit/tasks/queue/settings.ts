/** How long a silent worker, auditor or Redis is waited for. */
export const DEFAULT_LEASE_MS = 15_000;
export const LEAST_LEASE_MS = 1000;
export const MOST_LEASE_MS = 600_000;
/** How often a task may be lost, with its worker or by Redis, before it fails the audit. */
export const MOST_TRIES = 3;
export const MOST_THREADS = 256;
