import { setTimeout as sleep } from 'node:timers/promises';
import { fromUrl } from '../../packages/connectors/src';
import { withConnection } from '../../packages/database/src';
import { startThrowawayPostgres } from '../../packages/database/src/throwaway-postgres';
import { type Client, writeOn } from './client';
import { heading, report, timed } from './timings';

/** Eleven typed columns, with nulls. Every tenth row's city has a stray space, for a bulk fix to mend. */
const sourceTableSql = (rows: number) => `
  CREATE TABLE orders (
    id bigint PRIMARY KEY, customer text NOT NULL, email varchar(80), city text, country char(2), product text,
    quantity int, price numeric(10,2), is_paid boolean, ordered_on date, updated_at timestamptz
  );
  INSERT INTO orders
  SELECT n, 'Customer ' || initcap(left(md5((n % 200003)::text), 9)),
    CASE WHEN n % 17 > 0 THEN left(md5((n % 200003)::text), 9) || '@example.com' END,
    'Town ' || n % 997 || CASE WHEN n % 10 = 0 THEN ' ' ELSE '' END, (ARRAY['GB', 'FR', 'DE', 'NL'])[n % 997 % 4 + 1],
    'Product ' || n * 31 % 5003, n % 12 + 1, n * 7919 % 99991 / 100.0, n % 3 > 0, date '2020-01-01' + (n % 2000)::int,
    timestamptz '2020-01-01 00:00Z' + n * interval '97 seconds'
  FROM generate_series(1, ${rows}::bigint) AS n;
  ANALYZE orders`;

/** A table comes in from another Postgres server, is repaired, and goes back by key. */
export async function timeConnection(client: Client, rows: number): Promise<void> {
  const server = await startThrowawayPostgres();
  const ask = (sql: string) => withConnection(server.url, (source) => source.query(sql));
  try {
    await ask(sourceTableSql(rows));
    const { connection, source } = await fromUrl(server.url, {}, { table: 'orders' });
    const { connectionId } = await client.call('saveConnection', { ...connection, name: 'Shop' });
    heading(`${rows.toLocaleString('en')} rows in Postgres`);
    let tableId = '';
    const importing = async () => {
      tableId = await client.opened(
        await client.call('importFromConnection', { name: 'Orders', connectionId, source }),
      );
    };
    report('Import, to the first page', [await timed(importing)], 20_000);

    const { columns, dataset, version } = await client.settled(tableId);
    const fixing = {
      ...writeOn(tableId, version),
      columnId: columns[3].id,
      fix: { kind: 'spaces', where: 'ends' },
    } as const;
    const { digest, cellCount } = await client.call('previewFix', { ...fixing, limit: 0 });
    await client.call('applyFix', { ...fixing, digest });
    await client.settled(tableId);
    await client.call('setGrant', { connectionId, datasetId: dataset.id, access: 'write' });
    const { releaseId } = await client.call('freezeRelease', { tableId, name: 'Repaired' });

    async function timeWriteBack(name: string, start: () => Promise<{ writeBackId: string }>) {
      const began = performance.now();
      const { writeBackId } = await start();
      for (; ; await sleep(100)) {
        const [{ isActive, error, summary }] = (await client.call('listWriteBacks', { tableId, writeBackId }))
          .writeBacks;
        if (isActive) continue;
        if (summary?.counts.written !== cellCount) throw new Error(error ?? 'Not every repair was written.');
        report(name, [performance.now() - began], 10_000);
        return writeBackId;
      }
    }
    const writeBackId = await timeWriteBack(`The dry run of ${cellCount.toLocaleString('en')} repairs`, () =>
      client.call('sendRelease', { tableId, releaseId, to: { kind: 'source' } }),
    );
    await timeWriteBack('The update', () =>
      client.call('continueWriteBack', { tableId, writeBackId, step: 'apply' }),
    );
    if ((await ask("SELECT FROM orders WHERE city LIKE '% '")).rowCount)
      throw new Error('The source is not repaired.');
    await client.call('deleteDataset', { datasetId: dataset.id });
  } finally {
    await server.stop();
  }
}
