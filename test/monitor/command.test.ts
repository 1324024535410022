// `neurand monitor`, as users run it. `npm run bench -- monitor` times its alarms.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, createWriteStream, readFileSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { csprng } from '../../src/sources/classic/csprng.ts';
import { generateSamples } from '../../src/sources/named.ts';
import { send } from '../server/clients.ts';
import { until } from '../support/background.ts';
import { cliPath, neurand, scratchFolder } from '../support/cli.ts';
import { TOKEN } from '../support/servers.ts';

const noise = csprng('monitor');
const laser = generateSamples('laser-chaos', 2 ** 16).samples;

function monitor(args, env = {}) {
  const options = ['--json', '--cpu', '1', '--silence', '600', '--data-dir', scratchFolder()];
  const child = spawn(process.execPath, [cliPath, 'monitor', ...options, ...args], { env: { ...process.env, ...env } });
  onTestFinished(() => child.kill('SIGKILL'));
  let [stdout, stderr] = ['', ''];
  child.stdout.on('data', (text) => (stdout += text));
  child.stderr.on('data', (text) => (stderr += text));
  const events = () =>
    stdout
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  return {
    input: child.stdin.on('error', () => {}),
    kill: (signal) => child.kill(signal),
    says: (pattern) => until(() => pattern.exec(stderr)),
    alarms: () => events().filter(({ event }) => event === 'alarm'),
    ended: once(child, 'close').then(([code]) => ({ code, first: events()[0], last: events().at(-1), stderr })),
  };
}

function piped(samples, args = []) {
  const { input, ended } = monitor(['-', ...args]);
  input.end(samples);
  return ended;
}

test('a uniform source that ends well exits with 0, after every attacker has had its samples', async () => {
  const { code, last } = await piped(noise(2 ** 15));
  expect([code, last.state, last.samples]).toEqual([0, 'watching', 2 ** 15]);
  expect(last.attackers.map(({ name }) => name)).toEqual(expect.arrayContaining(['streaming', 'differences']));
  for (const { samples } of last.attackers) expect(samples).toBe(2 ** 15);
  expect(last.estimate).toBeGreaterThan(6);
});

test('a raw source raises nothing at its claim, but is not uniform', async () => {
  expect(await piped(laser, ['--claim', '2', '--bits', '8'])).toMatchObject({ code: 0, last: { claim: 2 } });
  expect(await piped(laser, ['--bits', '8'])).toMatchObject({ code: 1 });
});

test.each([
  ['each sample sent twice', ['--claim', '6'], noise(2 ** 14).map((_, index, all) => all[index & ~1]), 'claim'],
  ['a congruential generator', [], generateSamples('lcg:m=2^24', 2 ** 15).samples, 'lattice'],
])('%s passes the health tests, and falls to an attacker', async (_, args, samples, check) => {
  const { code, first } = await piped(samples, args);
  expect([code, first.kind, first.check]).toEqual([1, 'attack', check]);
});

test('a slow text source that sticks: the alarm says when, saves the samples and calls the webhook', async () => {
  const posts = [];
  const hook = createServer(async (request, response) => response.end(void posts.push(await json(request))));
  await once(hook.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void hook.close());
  const { input, says, ended } = monitor(['-', '--bits', '8', '--webhook', `http://127.0.0.1:${hook.address().port}`]);
  const good = noise(150);
  input.write(`${good.join('\n')}\n`);
  await says(/reading decimal/);
  input.write('77\n'.repeat(10));

  const { code, first } = await ended;
  expect(code).toBe(1);
  expect(first).toMatchObject({
    check: 'repetition count',
    firstSample: 150,
    finding: expect.stringContaining('stuck'),
  });
  expect(posts).toEqual([{ ...first, text: expect.stringContaining(first.finding) }]);
  expect([...readFileSync(first.saved.file)]).toEqual([...good, ...Array(10).fill(77)]);
  expect(statSync(first.saved.file).mode & 0o777).toBe(0o600);
  const { event: _, ...alarm } = first;
  expect(JSON.parse(readFileSync(first.saved.file.replace(/bin$/, 'json'), 'utf8'))).toEqual({
    formatVersion: 1,
    ...alarm,
  });
});

test.each([[[]], [['--claim', '6']]])(
  'a source that is stuck from the start raises an alarm, given %j',
  async (args) => {
    for (const stuck of [Buffer.alloc(5000), '255\n'.repeat(500)]) {
      expect(await piped(stuck, args)).toMatchObject({ code: 1, first: { check: 'repetition count' } });
    }
  },
);

test('a growing file is followed, through a rotation, until it falls silent', async () => {
  const file = join(scratchFolder(), 'log.bin');
  writeFileSync(file, noise(2 ** 17));
  const { says, alarms, kill, ended } = monitor([file, '--keep-going', '--silence', '2', '--cpu', '0.001']);
  await says(/reading binary/);
  appendFileSync(file, noise(1000));
  await until(() => alarms().length === 1);
  writeFileSync(file, Buffer.alloc(100));
  await until(() => alarms().length === 2);
  kill('SIGINT');
  expect((await ended).code).toBe(1);
  expect(alarms()).toMatchObject([{ kind: 'silence', firstSample: 2 ** 17 + 1000 }, { kind: 'health' }]);
});

test('a file that never grows is a finished capture, but a named pipe that nobody writes to is silent', async () => {
  const [file, pipe] = ['capture.bin', 'pipe'].map((name) => join(scratchFolder(), name));
  writeFileSync(file, noise(900));
  expect(await monitor([file, '--silence', '0.5']).ended).toMatchObject({ code: 0, last: { samples: 900 } });
  execFileSync('mkfifo', [pipe]);
  expect(await monitor([pipe, '--silence', '0.5']).ended).toMatchObject({ code: 1, first: { kind: 'silence' } });
  const { ended } = monitor([pipe]);
  createWriteStream(pipe).end(noise(900));
  expect(await ended).toMatchObject({ code: 0, last: { samples: 900 } });
});

test('a device is read, and one that starts to send something else raises an alarm', async () => {
  expect(await monitor(['/dev/zero', '--bits', '8']).ended).toMatchObject({ code: 1, first: { kind: 'health' } });
  const { input, says, ended } = monitor(['-', '--bits', '8']);
  input.write(`${noise(150).join('\n')}\n`);
  await says(/reading decimal/);
  input.write('300\n');
  expect(await ended).toMatchObject({ code: 1, first: { kind: 'unreadable', firstSample: 150 } });
});

test('an alarm for a damaged line says where it is, and quotes none of it', async () => {
  const lines = Array.from({ length: 20 }, () => Buffer.from(noise(32)).toString('hex'));
  const { input, says, ended } = monitor(['-']);
  input.write(`${lines.slice(1).join('\n')}\n`);
  await says(/reading hex/);
  input.end(`${lines[0].slice(1)}\n${lines[1]}\n`);
  const { first, last, stderr } = await ended;
  expect(first).toMatchObject({ kind: 'unreadable', finding: expect.stringContaining('line 20') });
  expect(JSON.stringify([first, last, stderr])).not.toContain(lines[0].slice(8, 16));
});

test("the page and the metrics follow the server's access rules, and show an alarm", async () => {
  const { input, says, alarms } = monitor(['-', '--http-port', '0', '--keep-going', '--cpu', '0.001'], {
    NEURAND_TOKENS: TOKEN,
  });
  const [, url] = await says(/page is at (\S+)/);
  const read = async (path) => (await fetch(url + path, { headers: { authorization: `Bearer ${TOKEN}` } })).text();
  expect(await read('/')).toContain('Waiting for the first samples');
  input.write(Buffer.concat([noise(2 ** 17), Buffer.alloc(100)]));
  await until(() => alarms().length > 0);
  expect(await read('/')).toContain(alarms()[0].finding);
  const metrics = await read('/metrics');
  for (const line of ['samples_total 131172', 'alarm 1', 'alarms_total{kind="health"} 1']) {
    expect(metrics).toContain(`\nneurand_monitor_${line}\n`);
  }
  const statusOf = async (path, headers) => (await send(url + path, { headers })).statusCode;
  expect(await Promise.all(['/', '/metrics', '/v1/status', '/healthz'].map((path) => statusOf(path)))).toEqual([
    401, 401, 401, 200,
  ]);
  expect(await statusOf('/metrics', { authorization: `Bearer ${TOKEN}`, origin: 'https://other.example' })).toBe(403);
});

test("a paper's network joins by name", async () => {
  const { code, last } = await piped(noise(2 ** 12), ['--claim', '7', '--predictor', 'fft-fnn']);
  expect([code, last.restarts]).toEqual([0, 0]);
  expect(last.attackers.at(-1)).toMatchObject({ name: 'fft-fnn', rounds: 1, scoreBits: expect.any(Number) });
});

test.each([
  [['-', '--claim', '9', '--format', 'u8'], /--claim must be/],
  [['-', '--predictor', 'oracle'], /--predictor must be one of/],
  [['-', '--webhook', 'mailto:me'], /webhook must be/],
  [['-', '--http-port', '0', '--behind-tls-proxy'], /needs a token/],
  [['no-such-file'], /no-such-file/],
])('%j is refused', async (args, pattern) => {
  const { code, stderr } = await neurand(['monitor', ...args, '--data-dir', scratchFolder()], { input: noise(2000) });
  expect([code, stderr]).toEqual([2, expect.stringMatching(pattern)]);
});
