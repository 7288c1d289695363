import { ConnectorError } from '../connector-error';
import type { TableName } from '../schema';
import type { Client } from './connect';
import { MYSQL } from './dialect';
import { familyOf } from './values';

const OF_TABLE = 'TABLE_SCHEMA = COALESCE(?, DATABASE()) AND TABLE_NAME = ?';
/** Some servers send the catalogue's names as bytes. */
const texts = (...names: string[]) => names.map((name) => `CAST(${name} AS CHAR)`).join(', ');
const named = ({ schema, table }: TableName) => [schema ?? null, table];

export async function listTables({ execute }: Client, prefix: string, most: number): Promise<TableName[]> {
  const rows = await execute(
    `SELECT ${texts('TABLE_NAME')} FROM information_schema.TABLES
     WHERE TABLE_SCHEMA = DATABASE() AND LOCATE(CAST(? AS BINARY), CAST(TABLE_NAME AS BINARY)) = 1 ORDER BY 1 LIMIT ${most}`,
    [prefix],
  );
  return rows.map(([table]) => ({ table: table ?? '' }));
}

export async function describeTable({ execute }: Client, target: TableName) {
  const about = (list: string, view: string, rest = '') =>
    execute(`SELECT ${list} FROM information_schema.${view} WHERE ${OF_TABLE} ${rest}`, named(target));
  const [table] = await about(texts('TABLE_COMMENT'), 'TABLES');
  if (!table) return undefined;
  const columns = await about(
    texts('COLUMN_NAME', 'COLUMN_TYPE', 'IS_NULLABLE', 'CHARACTER_SET_NAME', 'COLLATION_NAME'),
    'COLUMNS',
    'ORDER BY ORDINAL_POSITION',
  );
  const key = await about(
    texts('COLUMN_NAME'),
    'STATISTICS',
    "AND INDEX_NAME = 'PRIMARY' ORDER BY SEQ_IN_INDEX",
  );
  return {
    kind: MYSQL.kind,
    columns: columns.map(([name, type, isNullable]) => ({
      name: name ?? '',
      type: type ?? '',
      family: familyOf(type ?? ''),
      isNullable: isNullable === 'YES',
    })),
    key: key.map(([name]) => name ?? ''),
    comment: table[0] ?? '',
    collations: new Map(
      columns.map(([name, , , set, collation]) => [name, set && collation ? { set, collation } : undefined]),
    ),
  };
}

/** A view has no engine, and so is refused too: what lies beneath it is unknown. */
export async function requireTransactions({ execute }: Client, target: TableName): Promise<void> {
  const [[engine, transactions]] = await execute(
    `SELECT ${texts('ENGINE', 'TRANSACTIONS')} FROM information_schema.TABLES
     LEFT JOIN information_schema.ENGINES USING (ENGINE) WHERE ${OF_TABLE}`,
    named(target),
  );
  if (transactions === 'YES') return;
  const cause = engine ? `its engine, ${engine}, cannot roll a change back` : 'it is a view';
  throw new ConnectorError(
    'rejected',
    `Emend does not update ${target.table}, as ${cause}. Write a new table instead.`,
  );
}
