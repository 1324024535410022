export { renderAuditPage } from '../pages/audit/index.ts';
export { renderMonitorPage } from '../pages/monitor.ts';
export { renderStatusPage } from '../pages/status.ts';
