export * from './assess/index.ts';
export * from './audit/index.ts';
export * from './generator/index.ts';
export * from './pages/index.ts';
export * from './recovery/index.ts';
