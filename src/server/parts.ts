import type { Certificate } from './access/certificate.ts';
import type { CallContext } from './call.ts';
import type { Origins } from './http/origins.ts';
import type { OpenCalls } from './limits/open-calls.ts';
import type { Pages } from './pages.ts';
import type { RandomService } from './service.ts';
import type { Settings } from './settings.ts';

/** What any HTTP port needs. */
export interface HttpParts extends CallContext {
  certificate: Certificate | undefined;
  origins: Origins;
  /** Aborted when the port is closed. */
  closed: AbortSignal;
}

/** What the server's adapters are made from. */
export interface ServerParts extends HttpParts {
  settings: Settings;
  service: RandomService;
  calls: OpenCalls;
  pages: Pages;
}
