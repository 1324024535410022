// npm packs only what is inside a package's folder, so the built SDK is copied into `sdk/` for as long as that takes.
import { cpSync, rmSync } from 'node:fs';

for (const path of ['dist/sdk', 'LICENSE']) {
  rmSync(`sdk/${path.split('/')[0]}`, { recursive: true, force: true });
  if (!process.argv.includes('--remove')) cpSync(path, `sdk/${path}`, { recursive: true });
}
