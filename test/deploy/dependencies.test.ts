import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { projectRoot } from '../support/cli.ts';

const read = (...parts) => readFileSync(join(projectRoot, ...parts), 'utf8');
const [neurand, sdk] = ['.', 'sdk'].map((folder) => JSON.parse(read(folder, 'package.json')));

function packagesUsedIn(...folders) {
  const sources = folders.flatMap((folder) =>
    readdirSync(join(projectRoot, folder), { recursive: true })
      .filter((file) => file.endsWith('.ts'))
      .map((file) => read(folder, file)),
  );
  const imports = sources.join('').matchAll(/(?:from |import |import\(|require\()'((?:@[\w-]+\/)?[\w-]+)['/]/g);
  return [...new Set([...imports].map(([, name]) => name))].sort();
}

test('neurand depends on every package that it imports', () => {
  expect(Object.keys({ ...neurand.dependencies, ...neurand.peerDependencies })).toEqual(
    expect.arrayContaining(packagesUsedIn('src', 'sdk')),
  );
});

test("neurand-sdk depends on exactly what it imports, at neurand's versions", () => {
  const dependencies = Object.fromEntries(
    packagesUsedIn('sdk', 'src/core', 'src/wire').map((name) => [name, neurand.dependencies[name]]),
  );
  expect(sdk.dependencies).toEqual(dependencies);
  expect([sdk.version, sdk.engines, sdk.exports['.']]).toEqual([
    neurand.version,
    neurand.engines,
    neurand.exports['./sdk'],
  ]);
});
