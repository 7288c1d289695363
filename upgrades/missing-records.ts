import type pg from 'pg';

/** The empty tables, the enums' unused values, and the columns of bytes or JSON that hold none. */
export async function listMissingRecords(client: pg.Client): Promise<string[]> {
  const { rows: columns } = await client.query(
    `SELECT table_name AS "table", column_name AS name, ltrim(udt_name, '_') AS type
     FROM information_schema.columns WHERE table_schema = 'public' AND table_name <> '_prisma_migrations'`,
  );
  const { rows: values } = await client.query(
    `SELECT typname AS type, enumlabel AS value FROM pg_enum JOIN pg_type t ON t.oid = enumtypid
     WHERE typnamespace = 'public'::regnamespace`,
  );
  const hasRow = async (table: string, condition = 'true') =>
    (await client.query(`SELECT FROM "${table}" WHERE ${condition} LIMIT 1`)).rowCount === 1;

  const missing = [];
  for (const table of new Set(columns.map(({ table }) => table))) {
    if (!(await hasRow(table))) missing.push(table);
  }
  for (const { table, name } of columns.filter(({ type }) => ['bytea', 'jsonb'].includes(type))) {
    if (!(await hasRow(table, `"${name}" IS NOT NULL`))) missing.push(`${table}.${name}`);
  }
  for (const { type, value } of values) {
    let isUsed = false;
    for (const { table, name } of columns.filter((column) => column.type === type)) {
      // One column holds a value, and another a list of them.
      isUsed ||= await hasRow(table, `to_jsonb("${name}") ? '${value}'`);
    }
    if (!isUsed) missing.push(`${type} ${value}`);
  }
  return missing;
}
