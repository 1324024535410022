import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const NEW_KEY = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:prime256v1', '-nodes'];
const AUTHORITY_CONFIG = `[ca]
default_ca = test
[test]
database = index.txt
new_certs_dir = .
rand_serial = yes
default_md = sha256
copy_extensions = copy
policy = any
[any]
commonName = supplied
`;

const folders = [];
afterAll(() => {
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

/**
 * A certificate from an authority of its own, kept until the test file ends. `tlsCert`, `tlsKey` and `caFile` are
 * paths, and `ca` is the text that a client must trust.
 */
export function makeCertificate({ names = ['localhost', '127.0.0.1', '::1'], isExpired = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'neurand-'));
  folders.push(folder);
  const openssl = (command, ...more) =>
    execFileSync('openssl', [...command.split(' '), ...more], { cwd: folder, stdio: 'pipe' });
  const alternativeNames = names.map((name) => `${isIP(name) ? 'IP' : 'DNS'}:${name}`);
  const validity = isExpired ? '-startdate 20200101000000Z -enddate 20200102000000Z' : '-days 2';

  writeFileSync(join(folder, 'ca.cnf'), AUTHORITY_CONFIG);
  writeFileSync(join(folder, 'index.txt'), '');
  openssl('req -x509 -days 2 -subj /CN=test-authority -keyout ca.key -out ca.pem', ...NEW_KEY);
  openssl(
    'req -subj /CN=test-server -keyout key.pem -out request.pem',
    ...NEW_KEY,
    '-addext',
    `subjectAltName=${alternativeNames}`,
  );
  openssl(`ca -batch -notext -config ca.cnf -cert ca.pem -keyfile ca.key -in request.pem -out cert.pem ${validity}`);

  const [tlsCert, tlsKey, caFile] = ['cert.pem', 'key.pem', 'ca.pem'].map((file) => join(folder, file));
  return { tlsCert, tlsKey, caFile, ca: readFileSync(caFile, 'utf8') };
}
