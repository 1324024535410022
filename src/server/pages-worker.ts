export { renderAuditPage } from '../pages/audit/index.ts';
export { renderStatusPage } from '../pages/status.ts';
