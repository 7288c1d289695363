import { existsSync, readFileSync } from 'node:fs';
import { has, postgresConnection, startHttps, startMariadb } from '@emend/connectors/testing';
import { withConnection } from '@emend/database';
import { startThrowawayPostgres } from '@emend/database/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { emend, scratch } from './testing/command';
import { inputName } from './url-input';

test.each([
  ['postgres://ann:hunter2@db.example:5432/shop?table=a', 'postgres://db.example:5432/shop'],
  ['mysql://ann:h@un/t?er#2@db.example/shop', 'mysql://db.example/shop'],
  ['postgres://ann@db.example/shop?password=hun@ter2', 'postgres://…'],
  ['s3://tables/a@b?.csv', 's3://tables/a@b?.csv'],
  ['https://files.example/a.csv?signature=hunter2', 'https://files.example/a.csv'],
  ['https://files.example/a.csv?signature=other', 'https://…files.example/a.csv'],
  ['C://a?b@c.csv', 'C://a?b@c.csv'],
])('%s is called %s', (url, name) => expect(inputName(url)).toBe(name));

test('every command reads a database, and prints no secret', async () => {
  const at = scratch();
  const server = await startThrowawayPostgres();
  onTestFinished(server.stop);
  await withConnection(server.url, (client) =>
    client.query(`CREATE TABLE orders (id int PRIMARY KEY, note text, fee numeric(4,2));
      INSERT INTO orders VALUES (2, '', 1.5), (1, NULL, NULL), (3, 'é', 2)`),
  );
  const { password } = postgresConnection(server.url);
  const orders = `${server.url}?table=orders`;
  const runs = [
    await emend('convert', orders, '--to', 'jsonl'),
    await emend(
      'clean',
      orders,
      '--truth',
      orders,
      '--out',
      at('a.csv'),
      '--report',
      at('a.json'),
      '--save-recipe',
      at('recipe.json'),
    ),
    await emend('apply', at('recipe.json'), server.url, '--table', 'orders', '--out', at('b.csv')),
    await emend('check', at('recipe.json'), orders),
    await emend('dedupe', orders, '--labels', '0', '--out', at('c.csv')),
    await emend('convert', server.url, '--table', 'absent'),
    await emend('convert', server.url, '--query', 'DELETE FROM orders'),
    await emend('convert', server.url),
    await emend('convert', at('a.csv'), '--out', orders),
    await emend('convert', at('a.csv'), '--table', 'orders'),
  ];
  expect(runs.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 1, 1, 2, 2, 2]);
  expect(runs[0].stdout).toBe(
    '{"id":1,"note":null,"fee":null}\n{"id":2,"note":"","fee":1.50}\n{"id":3,"note":"é","fee":2.00}\n',
  );
  expect(readFileSync(at('b.csv'), 'utf8')).toBe('id,note,fee\n1,,\n2,,1.50\n3,é,2.00\n');
  expect(JSON.stringify(runs) + readFileSync(at('a.json'))).not.toContain(password);

  const bare = server.url.replace(`:${password}`, '');
  expect((await emend('convert', bare, '--query', 'SELECT 1 + 1 AS n')).stderr).toContain(
    '(See PGPASSWORD.)',
  );
  vi.stubEnv('PGPASSWORD', password);
  expect((await emend('convert', bare, '--query', 'SELECT 1 + 1 AS n')).stdout).toBe('n\n2\n');
});

test('an address is read with the header of the environment, and a cut one writes nothing', async () => {
  const { url, ca, stop } = await startHttps(({ url, headers }, response) => {
    if (headers['x-key'] !== 'hunter2') response.writeHead(401).end();
    else if (url === '/a.tsv') response.end('a,b\tc\n1,2\t3\n');
    else response.write('a,b\n1,2\n', () => response.destroy());
  });
  onTestFinished(stop);
  const at = scratch({ 'ca.pem': ca });
  vi.stubEnv('NODE_EXTRA_CA_CERTS', at('ca.pem'));
  vi.stubEnv('EMEND_HTTPS_HEADER', 'X-Key: hunter2');
  expect((await emend('convert', `${url}/a.tsv`)).stdout).toBe('"a,b",c\n"1,2",3\n');
  expect(await emend('convert', `${url}/cut.csv`, '--out', at('out.csv'))).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('was lost'),
  });
  expect(existsSync(at('out.csv'))).toBe(false);
});

test.runIf(has('mariadbd'))('the bundle reads MariaDB', async () => {
  const { connection, stop } = await startMariadb();
  onTestFinished(stop);
  vi.stubEnv('MYSQL_PWD', connection.password);
  const url = `mariadb://tester@127.0.0.1:${connection.port}/shop`;
  expect(await emend('convert', url, '--query', "SELECT 'é' AS a")).toMatchObject({
    code: 0,
    stdout: 'a\né\n',
  });
});
