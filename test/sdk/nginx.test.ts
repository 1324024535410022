// `npm run bench -- failover` is the same at full size.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { embeddedHash, streamThroughKills } from '../../benchmarks/suites/failover.ts';
import { NginxCluster } from '../../benchmarks/support/nginx-cluster.ts';
import { lacksProgram } from '../support/outside.ts';
import { connect, expectFailure } from './support.ts';

const BYTES = 200_000_000;

test.skipIf(lacksProgram('nginx') || lacksProgram('openssl')).each(['grpcs', 'https'])(
  'over %s, a stream through nginx outlives each replica in turn',
  async (scheme) => {
    const cluster = new NginxCluster();
    onTestFinished(() => cluster.stop());
    await cluster.start();
    const outcome = await streamThroughKills(cluster, scheme, BYTES, 2);
    expect(outcome).toEqual({ sha256: await embeddedHash(BYTES), resumptions: 2 });

    const { address, token, ca } = cluster;
    const url = `${scheme}://${address}`;
    expect((await connect(url, { token, ca }).health()).models[0].name).toBe('gan-v1');
    await expectFailure(connect(url, { ca }).randomBytes(8), 'UNAUTHENTICATED');
    await cluster.killReplica(0);
    await expectFailure(connect(url, { token, ca, retryForMs: 0 }).randomBytes(8), 'UNAVAILABLE', /502/);
    expect(readFileSync(join(cluster.folder, 'neurand.log'), 'utf8')).not.toContain(token);
  },
  240_000,
);
