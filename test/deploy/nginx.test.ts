// deploy/nginx.conf in real nginx. No client here retries, so every failure shows.
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NginxCluster } from '../../benchmarks/support/nginx-cluster.ts';
import { createClient } from '../../sdk/index.ts';
import { loadModel } from '../../src/generator/model.ts';
import { foldersOf } from '../../src/guard/data-dir.ts';
import { writeQuarantine } from '../../src/guard/quarantine/files.ts';
import { begun, connect, outcomeOf, PROTOCOLS } from '../server/clients.ts';
import { until } from '../support/background.ts';
import { lacksProgram } from '../support/outside.ts';

/** They stand for nginx's defaults of 60 s, which the shipped file must replace. */
const SHORT_DEFAULTS = ['send', 'proxy_read', 'proxy_send', 'grpc_read', 'grpc_send', 'client_body']
  .map((name) => `${name}_timeout 1s;`)
  .join(' ');

describe.skipIf(lacksProgram('nginx') || lacksProgram('openssl'))('through nginx', () => {
  let cluster: NginxCluster;
  const clientOf = (protocol) => {
    const { address, token, ca } = cluster;
    return connect(protocol, { httpUrl: `https://${address}`, grpcUrl: `grpcs://${address}` }, { token, ca });
  };

  async function quarantineOn(replica) {
    const record = { model: loadModel('gan-v1').info, since: new Date().toISOString(), reason: 'a test said so' };
    writeQuarantine(foldersOf(cluster.dataDir(replica)).quarantine, record);
    const probe = `http://127.0.0.1:${cluster.ports[replica].http}/healthz`;
    await until(async () => (await (await fetch(probe)).json()).status === 'degraded');
  }

  beforeAll(async () => {
    cluster = new NginxCluster('gan-v1,ppo-v1');
    await cluster.start(SHORT_DEFAULTS);
    const { address, token, ca } = cluster;
    const patient = createClient({ url: `https://${address}`, token, ca });
    await patient.models().finally(() => patient.close());
  }, 120_000);
  afterAll(() => cluster.stop());

  test('paused streams and a silent health watch outlast the default timeouts', async () => {
    const streams = await Promise.all(
      PROTOCOLS.map((protocol) => begun(clientOf(protocol).stream({ count: 2 ** 25 }))),
    );
    const watch = clientOf('grpc').watchReadiness('gan-v1');
    expect((await watch.next()).value).toBe(true);
    const change = watch.next().catch((error) => error);
    await sleep(2500);
    expect(await Promise.race([change, 'silent'])).toBe('silent');
    for (const stream of streams) expect(await outcomeOf(stream)).toBe('OK');
  });

  test.each(PROTOCOLS)('over %s, no request fails while one replica has the model in quarantine', async (protocol) => {
    await quarantineOn(0);
    const client = clientOf(protocol);
    for (let round = 0; round < 6; round++) expect((await client.bytes({ count: 8, seed: '1' })).model).toBe('gan-v1');
    expect(await outcomeOf(client.stream({ count: 8, seed: '1' }))).toBe('OK');
  });

  test.each(PROTOCOLS)('over %s, a quarantine on all replicas is named, and spares other models', async (protocol) => {
    await quarantineOn(1);
    const client = clientOf(protocol);
    for (let round = 0; round < 3; round++) {
      await expect(client.bytes({ count: 8, seed: '1' })).rejects.toMatchObject({ code: 'QUARANTINED' });
      expect((await client.bytes({ count: 8 })).model).toBe('ppo-v1');
    }
  });
});
