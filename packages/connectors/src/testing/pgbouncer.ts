import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { connectorFor } from '..';
import { writeCertificate } from './https-server';
import { postgresConnection } from './postgres';
import { pathTo, scratchFolder, serve } from './programs';

/** A pooler in front of the server of `databaseUrl`. Its `url` reaches the same database. */
export async function startPgBouncer(databaseUrl: string, mode: 'transaction' | 'session' = 'transaction') {
  const { host, port, user, password } = postgresConnection(databaseUrl);
  const folder = await scratchFolder();
  const url = Object.assign(new URL(databaseUrl), {
    hostname: '127.0.0.1',
    port: await getPort({ host: '127.0.0.1' }),
  });
  const settings = [
    '[databases]',
    `* = host=${host} port=${port}`,
    '[pgbouncer]',
    'listen_addr = 127.0.0.1',
    `listen_port = ${url.port}`,
    'unix_socket_dir =',
    'auth_type = scram-sha-256',
    `auth_file = ${join(folder, 'users')}`,
    'client_tls_sslmode = allow',
    'client_tls_key_file = key.pem',
    'client_tls_cert_file = cert.pem',
    `pool_mode = ${mode}`,
    process.getuid?.() === 0 ? 'user = nobody' : '',
  ];
  await writeFile(join(folder, 'users'), `"${user}" "${password}"\n`);
  await writeFile(join(folder, 'pgbouncer.ini'), settings.join('\n'));
  await writeCertificate(folder);
  const connector = await connectorFor(postgresConnection(url.href));
  return { url: url.href, stop: await serve(pathTo('pgbouncer'), ['pgbouncer.ini'], folder, connector.test) };
}
