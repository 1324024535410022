import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { run, scratchFolder } from '../support/cli.ts';
import { lacks } from '../support/outside.ts';
import { serveProcess } from '../support/servers.ts';

const PYTHON = '/usr/bin/python3';
const PLUGIN = '/usr/bin/grpc_python_plugin';
const hasGrpc = existsSync(PLUGIN) && spawnSync(PYTHON, ['-c', 'import grpc, google.protobuf']).status === 0;

test.skipIf(lacks("Debian's Python gRPC", hasGrpc))(
  'a Python client reads a stream, from the proto file alone',
  async () => {
    const stubs = scratchFolder();
    const outputs = [`--python_out=${stubs}`, `--grpc_python_out=${stubs}`];
    const compiled = await run('/usr/bin/protoc', [
      '-Iproto',
      `--plugin=protoc-gen-grpc_python=${PLUGIN}`,
      ...outputs,
      'neurand/v1/random.proto',
    ]);
    expect(compiled.code, compiled.stderr).toBe(0);

    const { grpcUrl } = await serveProcess(['--model', 'gan-v1']);
    const [seed, offset, count] = ['grüße', 2 ** 40 + 3, 10_000_001];
    const args = ['test/deploy/read_stream.py', new URL(grpcUrl).host, seed, offset, count];
    const { code, stderr, bytes } = await run(PYTHON, args, { env: { PYTHONPATH: stubs } });
    expect(code, stderr).toBe(0);
    expect(bytes.equals((await createGenerator({ seed, offset })).randomBytes(count))).toBe(true);
  },
);
