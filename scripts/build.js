// Builds the WebAssembly kernels, the wire types and the JavaScript, skipping what is up to date.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import protobuf from 'protobufjs';
import { embedKernelsAndModels } from './embed.js';
import { isStale } from './is-stale.js';
import { kernelSources } from './kernel-sources.js';
import { removeOrphans } from './remove-orphans.js';

const KERNEL_SOURCES = 'src/kernels/assembly';
const PROTO = 'proto/neurand/v1/random.proto';

function runTool(script, ...args) {
  execFileSync(process.execPath, [join('node_modules', script), ...args], { stdio: 'inherit' });
}

/** Each top-level file is one module. */
function buildKernels() {
  for (const file of readdirSync(KERNEL_SOURCES).filter((name) => name.endsWith('.ts'))) {
    const entry = join(KERNEL_SOURCES, file);
    const output = `dist/kernels/${basename(file, '.ts')}.wasm`;
    if (!isStale(output, kernelSources(entry))) continue;
    const flags = [
      '-O3',
      '--noAssert',
      '--runtime',
      'stub',
      '--enable',
      'simd',
      '--use',
      'abort=',
      '--disableWarning',
      '112',
    ];
    runTool('assemblyscript/bin/asc.js', entry, '--outFile', output, ...flags);
  }
}

/** The schema is embedded as JSON, so that the SDK reads no file. */
function buildWireTypes() {
  const output = 'src/wire/generated/schema.ts';
  if (!isStale(output, [PROTO])) return;
  rmSync('src/wire/generated', { recursive: true, force: true });
  runTool(
    '@grpc/proto-loader/build/bin/proto-loader-gen-types.js',
    ...['--longs=String', '--defaults', '--grpcLib=@grpc/grpc-js', '--importFileExtension=.ts'],
    ...['--outDir=src/wire/generated', PROTO],
  );
  const schema = JSON.stringify(protobuf.loadSync(PROTO).toJSON());
  writeFileSync(output, `export const schema: object = ${schema};\n`);
}

buildWireTypes();
buildKernels();
embedKernelsAndModels();
// Types are checked by `npm run typecheck`, which keeps `npm start` quick.
runTool('typescript/bin/tsc', '--noCheck');
removeOrphans();
chmodSync('dist/src/cli/main.js', 0o755);
