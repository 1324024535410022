// npm packs only what is inside a package's folder, so the built SDK is copied into `sdk/` for as long as that takes.
import { cpSync, rmSync } from 'node:fs';

for (const path of ['sdk/dist', 'sdk/LICENSE']) rmSync(path, { recursive: true, force: true });
if (!process.argv.includes('--remove')) {
  for (const path of ['dist/sdk', 'dist/src/core', 'dist/src/wire', 'LICENSE']) {
    cpSync(path, `sdk/${path}`, { recursive: true });
  }
}
