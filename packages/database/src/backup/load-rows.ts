import { Writable } from 'node:stream';
import { finished } from 'node:stream/promises';
import pg from 'pg';
import copyStreams from 'pg-copy-streams';
import { copyTarget, HISTORY, listTables } from './catalogue';
import type { Manifest } from './manifest';
import { type Backup, damaged } from './open-backup';

async function loadTable(client: pg.Client, backup: Backup, table: Manifest['tables'][number]) {
  const name = pg.escapeIdentifier(table.name);
  // Triggers would count the ledger's rows a second time, and a migration may have put rows in.
  await client.query(`ALTER TABLE ${name} DISABLE TRIGGER USER; TRUNCATE ${name}`);
  const rows = client.query(copyStreams.from(`COPY ${copyTarget(table)} FROM STDIN`));
  await Promise.all([finished(rows), backup.readRows(table.name, Writable.toWeb(rows))]).catch((cause) => {
    throw new Error(`The backup’s table ${table.name} cannot be loaded: ${cause.message}.`, { cause });
  });
  if (rows.rowCount !== table.rowCount) {
    throw damaged(`${table.name} has ${rows.rowCount} rows, and should have ${table.rowCount}`);
  }
  await client.query(`ALTER TABLE ${name} ENABLE TRIGGER USER`);
}

/** Fills the tables that the backup's own migrations have made. */
export async function loadRows(client: pg.Client, backup: Backup): Promise<void> {
  const { tables, sequences } = backup.manifest;
  const shapeOf = (list: { name: string; columns: string[] }[]) =>
    list
      .map(({ name, columns }) => copyTarget({ name, columns: columns.toSorted() }))
      .sort()
      .join();
  const made = (await listTables(client)).filter(({ name }) => name !== HISTORY);
  if (shapeOf(made) !== shapeOf(tables)) throw damaged('its tables are not those that its migrations make');

  // Tables refer to each other in circles. Adding the keys afterwards checks them all at once, which is faster too.
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
            format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace ORDER BY oid`,
  );
  for (const { drop } of keys) await client.query(drop);
  for (const table of tables) await loadTable(client, backup, table);
  await client.query(`ANALYZE ${tables.map(({ name }) => pg.escapeIdentifier(name)).join(', ')}`);
  for (const { add } of keys) await client.query(add);
  for (const { name, value } of sequences) {
    if (value !== null) await client.query('SELECT setval($1, $2)', [pg.escapeIdentifier(name), value]);
  }
}
