import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { createGenerator } from '../../src/index.ts';
import { cliPath, neurand, run, scratchFolder } from '../support/cli.ts';
import { lacks, lacksProgram } from '../support/outside.ts';
import { serverForFile } from '../support/servers.ts';
import { looksUniform } from '../support/uniformity.ts';

const { httpUrl, grpcUrl } = await serverForFile();
const command = `"${process.execPath}" "${cliPath}" bytes`;
const sources = [
  ['embedded', []],
  ['HTTP', ['--server', httpUrl]],
  ['gRPC', ['--server', grpcUrl]],
];

describe.each(sources)('%s', (_name, source) => {
  test('one seed and offset give the same bytes', async () => {
    const expected = (await createGenerator({ seed: 42, offset: 2n ** 60n })).randomBytes(3_000_000);
    const args = ['bytes', '3MB', '--seed', '42', '--offset', '1EiB', ...source];
    expect((await neurand(args)).bytes.equals(expected)).toBe(true);
    expect((await neurand([...args, '--format', 'base64'])).stdout === `${expected.toString('base64')}\n`).toBe(true);
  });

  test('an endless stream ends quietly when its reader leaves', async () => {
    const { code, bytes, stderr } = await run('bash', [
      '-o',
      'pipefail',
      '-c',
      `${command} ${source.join(' ')} | head -c 100`,
    ]);
    expect({ code, stderr, length: bytes.length }).toEqual({ code: 0, stderr: '', length: 100 });
  });
});

test('--out makes a new or old file private, which a bad request leaves alone', async () => {
  const out = join(scratchFolder(), 'key');
  await neurand(['bytes', '3M', '--out', out]);
  expect(statSync(out)).toMatchObject({ size: 3 * 2 ** 20, mode: 0o100600 });
  expect(looksUniform(readFileSync(out))).toBe(true);
  writeFileSync(out, 'kept');
  expect((await neurand(['bytes', '8', '--out', out, '--server', httpUrl, '--model', 'gan-v9'])).code).toBe(2);
  expect(readFileSync(out, 'utf8')).toBe('kept');
  chmodSync(out, 0o644);
  await neurand(['bytes', '2', '--out', out]);
  expect(statSync(out)).toMatchObject({ size: 2, mode: 0o100600 });
});

test.skipIf(lacks('Linux', process.platform === 'linux'))('a full disk is an error', async () => {
  expect(await neurand(['bytes', '1G', '--out', '/dev/full'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('ENOSPC'),
  });
});

test.skipIf(lacks('Linux', process.platform === 'linux') || lacksProgram('script'))(
  'a terminal never gets raw bytes',
  async () => {
    const onTerminal = (args) => run('script', ['-qec', `${command} ${args}`, '/dev/null']);
    expect((await onTerminal('')).stdout).toMatch(/^[\da-f]{64}\r\n$/);
    expect((await onTerminal('4 --out /dev/tty')).stdout).toMatch(/^[\da-f]{8}\r\n$/);
    expect(await onTerminal('4 --format raw')).toMatchObject({
      code: 2,
      stdout: expect.stringContaining('hex or base64'),
    });
  },
);

test.each([
  [['1.5'], /^neurand: .*size of whole bytes/],
  [['8', '--seed-hex', 'abc'], /^neurand: --seed-hex must be pairs/],
  [['8', '--offset', '1'], /offset must be given with a seed/],
  [['8', '--seed', ''], /seed must be non-empty/],
  [['8', '--format', 'xml'], /format/],
  [['17EiB'], /2\^64/],
  [['--out', 'unbounded'], /size must be given/],
])('bytes %j is bad usage', async (args, pattern) => {
  expect(await neurand(['bytes', ...args])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(pattern),
  });
});

test('models lists the shipped model with its hash', async () => {
  expect((await neurand(['models'])).stdout).toContain((await createGenerator({ seed: 1 })).model.weightsSha256);
});
