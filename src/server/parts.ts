import type { Certificate } from './access/certificate.ts';
import type { CallContext } from './call.ts';
import type { Origins } from './http/origins.ts';
import type { OpenCalls } from './limits/open-calls.ts';
import type { Pages } from './pages.ts';
import type { RandomService } from './service.ts';
import type { Settings } from './settings.ts';

/** What an adapter is made from. */
export interface ServerParts extends CallContext {
  settings: Settings;
  certificate: Certificate | undefined;
  origins: Origins;
  service: RandomService;
  calls: OpenCalls;
  pages: Pages;
  /** Aborted when the server is closed. */
  closed: AbortSignal;
}
