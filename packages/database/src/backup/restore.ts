import { runMigrations } from 'bullmq';
import pg from 'pg';
import { inTransaction } from '../connect';
import { applyPending, findPending, type Migration, refuseUnlessUtf8 } from '../migrate';
import { withMigrationLock } from '../migration-lock';
import { COPY_SETTINGS, HISTORY, isNamedIn, listTables } from './catalogue';
import { loadRows } from './load-rows';
import type { Backup } from './open-backup';

/** Migrations need a transaction each, so the backup is made ready in a schema of its own and then moved in. */
const STAGING = 'emend_restoring';
const DROP_STAGING = `DROP SCHEMA IF EXISTS ${STAGING} CASCADE`;

/** Empty is no tables, or Emend's own with no account yet: whatever people make belongs to an account. */
async function refuseUnlessEmpty(client: pg.Client, migrations: Migration[]): Promise<void> {
  const names = (await listTables(client)).map(({ name }) => name);
  const hasHistory = names.includes(HISTORY);
  const other = names.find((name) => name !== HISTORY && !(hasHistory && isNamedIn(migrations, name)));
  const advice = 'Restore into a new data folder or an empty database.';
  if (other) throw new Error(`The database is not empty: it has a table called ${other}. ${advice}`);
  if (hasHistory) await findPending(client, migrations);
  if (names.includes('User') && (await client.query('SELECT FROM "User" LIMIT 1')).rowCount) {
    throw new Error(`The database is not empty: it already has accounts. ${advice}`);
  }
}

/** A schema's tables, enums and functions, in an order in which they can be dropped. */
async function listObjects(client: pg.Client, schema: string) {
  const { rows } = await client.query<{ kind: string; name: string; address: string }>(
    `SELECT kind, name, format('%I.%I%s', nspname, name, arguments) AS address FROM (
       SELECT 1 AS rank, 'TABLE' AS kind, relname AS name, '' AS arguments, relnamespace AS space FROM pg_class WHERE relkind = 'r'
       UNION ALL SELECT 2, 'FUNCTION', proname, '(' || pg_get_function_identity_arguments(oid) || ')', pronamespace FROM pg_proc
       UNION ALL SELECT 3, 'TYPE', typname, '', typnamespace FROM pg_type WHERE typtype = 'e'
     ) AS objects JOIN pg_namespace n ON n.oid = space WHERE nspname = $1 ORDER BY rank`,
    [schema],
  );
  return rows;
}

/** Puts the staged tables in the place of the empty ones, in the caller's transaction. */
async function moveIn(client: pg.Client, schema: string, migrations: Migration[]): Promise<void> {
  const own = (await listObjects(client, schema)).filter(
    ({ name }) => name === HISTORY || isNamedIn(migrations, name),
  );
  const tables = own.flatMap(({ kind, address }) => (kind === 'TABLE' ? address : [])).join(', ');
  // If Emend is running, someone may have signed up meanwhile.
  if (own.some(({ name }) => name === 'User')) await client.query('LOCK "User"');
  await refuseUnlessEmpty(client, migrations);
  if (tables) await client.query(`DROP TABLE ${tables}`);
  for (const { kind, address } of own) if (kind !== 'TABLE') await client.query(`DROP ${kind} ${address}`);
  for (const { kind, address } of await listObjects(client, STAGING)) {
    await client.query(`ALTER ${kind} ${address} SET SCHEMA ${pg.escapeIdentifier(schema)}`);
  }
  // Without CASCADE, so that anything left behind stops the restore.
  await client.query(`DROP SCHEMA ${STAGING}`);
}

/** Puts a backup into an empty database, all or nothing. Returns the migrations that brought it up to date. */
export function restore(url: string, backup: Backup, signal?: AbortSignal): Promise<string[]> {
  const { manifest, migrations } = backup;
  const stageAndMoveIn = async (client: pg.Client) => {
    await refuseUnlessUtf8(client);
    await refuseUnlessEmpty(client, migrations);
    const [{ schema }] = (await client.query('SELECT current_schema() AS schema')).rows;
    await runMigrations(client);
    await inTransaction(client, () => client.query(`${DROP_STAGING}; CREATE SCHEMA ${STAGING}`));
    await applyPending(client, migrations.slice(0, manifest.migrations.length), STAGING);
    const load = () => client.query(COPY_SETTINGS).then(() => loadRows(client, backup));
    await inTransaction(client, load, { schema: STAGING });
    const applied = await applyPending(client, migrations, STAGING);
    await inTransaction(client, () => moveIn(client, schema, migrations), { schema });
    return applied;
  };
  // On a new connection, as the first may be lost. If this fails too, the next restore clears up.
  const clearUp = (client: pg.Client) => inTransaction(client, () => client.query(DROP_STAGING));
  return withMigrationLock(url, 'exclusive', stageAndMoveIn, signal).catch(async (error) => {
    await withMigrationLock(url, 'exclusive', clearUp).catch(() => {});
    throw error;
  });
}
