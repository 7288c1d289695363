import { expect, test } from 'vitest';
import { fromUrl } from '.';

test('a URL overrules the environment, and a flag the URL', async () => {
  const environment = { PGHOST: 'other', PGPORT: '6432', PGUSER: 'ann', PGPASSWORD: 'from the environment' };
  expect(
    await fromUrl('postgresql://db.example/my%20shop?table=a&schema=s', environment, { table: 'b' }),
  ).toEqual({
    connection: {
      kind: 'postgres',
      host: 'db.example',
      port: 6432,
      database: 'my shop',
      user: 'ann',
      password: 'from the environment',
      tls: 'verify',
    },
    source: { schema: 's', table: 'b' },
  });
  expect(await fromUrl('mariadb://bo:p%40ss@[::1]/shop?query=SELECT 1+1', { MYSQL_PWD: 'other' })).toEqual({
    connection: {
      kind: 'mysql',
      host: '::1',
      port: 3306,
      database: 'shop',
      user: 'bo',
      password: 'p@ss',
      tls: 'off',
    },
    source: { query: 'SELECT 1+1' },
  });
});

test.each([
  ['postgres://db.example/a?sslmode=disable', 'off'],
  ['postgres://db.example/a?sslmode=prefer', 'unverified'],
  ['postgres://localhost/a?sslmode=prefer', 'off'],
  ['postgres://localhost/a?sslmode=require&sslrootcert=system', 'verify'],
  ['mysql://localhost/a?ssl-mode=REQUIRED', 'unverified'],
  ['mysql://localhost/a?ssl-mode=VERIFY_IDENTITY', 'verify'],
])('%s has TLS %s', async (url, tls) => {
  expect((await fromUrl(url, {}, { table: 'a' })).connection).toMatchObject({ tls });
});

test('a bucket and an address take their secrets from the environment', async () => {
  const environment = {
    AWS_ACCESS_KEY_ID: 'id',
    AWS_SECRET_ACCESS_KEY: 'key',
    AWS_DEFAULT_REGION: 'eu-west-1',
    EMEND_HTTPS_HEADER: 'X-Key: a: b',
  };
  expect(await fromUrl('s3://tables/in/50%25 #1?.csv', environment)).toMatchObject({
    connection: { bucket: 'tables', accessKeyId: 'id', secretAccessKey: 'key', region: 'eu-west-1' },
    source: { file: 'in/50%25 #1?.csv' },
  });
  const url = 'https://files.example/a.csv?v=1';
  expect((await fromUrl(url, environment)).connection).toEqual({
    kind: 'https',
    url,
    headerName: 'X-Key',
    headerValue: 'a: b',
  });
  expect((await fromUrl(url.replace('//', '//a:b@'), {})).connection).toMatchObject({
    url,
    headerValue: 'Basic YTpi',
  });
});

test.each([
  ['postgres://ann:hunter2@db.example/a', 'either a table or a query'],
  ['postgres://ann:12/hunter2@db.example/a?table=a', 'not well formed'],
  ['postgres://ann:a#hunter2@db.example/a?table=a', 'not well formed'],
  ['postgres://db.example/a?table=a&hunter2', 'parameter that Emend does not know'],
  ['postgres:///a?table=a&host=/hunter2', 'The host is missing or cannot be used'],
  ['mysql://ann:hunter2@db.example?table=a', 'The database is missing'],
  ['s3://id:hunter2@tables/a.csv', 'name of the bucket alone'],
  ['http://ann:hunter2@files.example/a.csv', 'URLs that start with'],
])('%s is refused without being quoted', async (url, cause) => {
  const { message } = await fromUrl(url, {}).catch((error) => error);
  expect(message).toContain(cause);
  expect(message).not.toContain('hunter2');
});
