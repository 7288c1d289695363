import type { Family, SourceColumn, TableName } from '../schema';
import { qualified } from '../sql/session';
import type { Value } from '../types';
import type { Query } from './connect';
import { POSTGRES } from './dialect';

/** By the function that spells a type's values, which a domain shares with the type beneath it. */
const FAMILIES = new Map<Value, Family>(
  Object.entries({
    text: ['textout', 'varcharout', 'bpcharout', 'nameout', 'citextout'],
    integer: ['int2out', 'int4out', 'int8out'],
    decimal: ['numeric_out'],
    float: ['float4out', 'float8out'],
    boolean: ['boolout'],
    date: ['date_out'],
    time: ['time_out'],
    timestamp: ['timestamp_out'],
    instant: ['timestamptz_out'],
    json: ['jsonb_out'],
    uuid: ['uuid_out'],
    binary: ['byteaout'],
  }).flatMap(([family, outputs]) => outputs.map((output) => [output, family as Family])),
);
const OUTPUT = '(SELECT proname FROM pg_proc WHERE oid = t.typoutput)';

const columnOf = ([name, type, output, isNullable]: Value[]): SourceColumn => ({
  name: name ?? '',
  type: type ?? '',
  family: FAMILIES.get(output) ?? 'other',
  isNullable: isNullable !== 'false',
});

export async function listTables(query: Query, prefix: string, most: number): Promise<TableName[]> {
  const { rows } = await query(
    `SELECT nspname, relname FROM pg_class c JOIN pg_namespace n ON n.oid = relnamespace
     WHERE relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition
       AND nspname !~ '^pg_' AND nspname <> 'information_schema' AND starts_with(relname, $1)
       AND has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(c.oid, 'SELECT')
     ORDER BY 1, 2 LIMIT $2`,
    [prefix, most],
  );
  return rows.map(([schema, table]) => ({ schema: schema ?? '', table: table ?? '' }));
}

export async function describeTable(query: Query, target: TableName) {
  const name = [qualified(POSTGRES, target)];
  const { rows: found } = await query(
    `SELECT obj_description(oid, 'pg_class') FROM pg_class WHERE oid = to_regclass($1)`,
    name,
  );
  if (found.length === 0) return undefined;
  const { rows } = await query(
    `SELECT attname, format_type(atttypid, atttypmod), ${OUTPUT}, NOT (attnotnull OR typnotnull),
       (SELECT array_position(conkey, attnum) FROM pg_constraint WHERE conrelid = attrelid AND contype = 'p'),
       format_type(atttypid, -1)
     FROM pg_attribute JOIN pg_type t ON t.oid = atttypid
     WHERE attrelid = to_regclass($1) AND attnum > 0 AND NOT attisdropped ORDER BY attnum`,
    name,
  );
  const key = rows.filter((row) => row[4] !== null).sort((a, b) => Number(a[4]) - Number(b[4]));
  return {
    kind: POSTGRES.kind,
    columns: rows.map(columnOf),
    key: key.map(([name]) => name ?? ''),
    comment: found[0][0] ?? '',
    /** Each column's type without its length, to which a cast cuts nothing. */
    casts: new Map(rows.map((row) => [row[0], row[5]])),
  };
}

export async function describeFields(
  query: Query,
  fields: readonly { name: string; dataTypeID: number; dataTypeModifier: number }[],
): Promise<SourceColumn[]> {
  const { rows } = await query(
    `SELECT name, format_type(type, modifier), ${OUTPUT}
     FROM unnest($1::text[], $2::oid[], $3::int[]) WITH ORDINALITY AS f(name, type, modifier, place)
     JOIN pg_type t ON t.oid = type ORDER BY place`,
    (['name', 'dataTypeID', 'dataTypeModifier'] as const).map((part) => fields.map((field) => field[part])),
  );
  return rows.map(columnOf);
}
