import pg from 'pg';
import type { Migration } from '../migrate';

export const HISTORY = '_prisma_migrations';

/** Makes the text of a value the same on every server, until the transaction ends. */
export const COPY_SETTINGS = `
  SET LOCAL datestyle = ISO; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = hex`;

/** Of the schema that is first on the search path, by name. */
export async function listTables(client: pg.Client) {
  const { rows } = await client.query<{ name: string; columns: string[] }>(
    `SELECT relname::text AS name, ARRAY(
       SELECT attname::text FROM pg_attribute
       WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped AND attgenerated = '' ORDER BY attnum) AS columns
     FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
     WHERE nspname = current_schema() AND relkind = 'r' ORDER BY 1`,
  );
  return rows;
}

/** Tells Emend's tables, types and functions from any others that share their schema. */
export const isNamedIn = (migrations: readonly Migration[], name: string): boolean =>
  migrations.some(({ sql }) => sql.includes(`"${name}"`) || sql.includes(`FUNCTION ${name}(`));

export const copyTarget = ({ name, columns }: { name: string; columns: string[] }): string =>
  `${pg.escapeIdentifier(name)} (${columns.map(pg.escapeIdentifier).join(', ')})`;
