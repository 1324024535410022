import { defineConfig } from 'vitest/config';

// Apart from `npm test`, since these need the npm registry and take minutes.
export default defineConfig({
  test: { include: ['test/installs/*.install.ts'], testTimeout: 900_000, hookTimeout: 900_000 },
});
