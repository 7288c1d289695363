import { execFile } from 'node:child_process';
import { writeFile } from 'node:fs/promises';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { createConnection } from 'mysql2/promise';
import type { Settings } from '../schema';
import { writeCertificate } from './https-server';
import { pathTo, scratchFolder, serve } from './programs';

/**
 * A server with one empty database: MariaDB, or the MySQL whose program is `mysqld`. `run` takes several
 * statements, and gives the rows of a lone query.
 */
export async function startMariadb(options: string[] = [], mysqld?: string) {
  const folder = await scratchFolder();
  const port = await getPort({ host: '127.0.0.1' });
  const login = { host: '127.0.0.1', port, database: 'shop', user: 'tester', password: 'p@ss/wörd:1' };
  const init = [
    'SET NAMES utf8mb4',
    'CREATE DATABASE shop CHARACTER SET utf8mb4',
    `CREATE USER tester IDENTIFIED BY '${login.password}'`,
    'GRANT ALL ON *.* TO tester',
  ];
  await writeFile(join(folder, 'init.sql'), `${init.join(';\n')};\n`);
  await writeCertificate(folder);
  const shared = [
    '--no-defaults',
    `--datadir=${folder}/data`,
    `--user=${userInfo().username}`,
    ...(mysqld ? ['--mysqlx=OFF', '--skip-log-bin'] : ['--innodb-log-file-size=16M']),
  ];
  const install = promisify(execFile);
  if (mysqld) await install(mysqld, [...shared, '--initialize-insecure']);
  else await install(pathTo('mariadb-install-db'), [...shared, '--skip-test-db']);

  async function run(sql: string): Promise<unknown[][]> {
    const client = await createConnection({ ...login, multipleStatements: true, rowsAsArray: true });
    return (await client.query(sql).finally(() => client.end()))[0] as unknown[][];
  }
  const args = [
    ...shared,
    ...['--bind-address=127.0.0.1', `--port=${port}`, `--socket=${folder}/socket`, '--skip-name-resolve'],
    ...[`--init-file=${folder}/init.sql`, `--ssl-key=${folder}/key.pem`, `--ssl-cert=${folder}/cert.pem`],
    '--innodb-flush-log-at-trx-commit=0',
    ...options,
  ];
  const stop = await serve(mysqld ?? pathTo('mariadbd'), args, folder, () => run('SELECT 1'));
  const connection: Settings<'mysql'> = { kind: 'mysql', ...login, tls: 'off' };
  return { connection, run, folder, stop };
}
