import { LOCK_SECONDS } from '../limits';
import type { Family, SourceColumn } from '../schema';
import { meaningOf } from '../sql/meaning';
import type { Dialect } from '../sql/session';

const TYPES: Record<Exclude<Family, 'decimal'>, string> = {
  text: 'longtext',
  other: 'longtext',
  integer: 'bigint',
  float: 'double',
  boolean: 'boolean',
  date: 'date',
  time: 'time(6)',
  timestamp: 'datetime(6)',
  instant: 'timestamp(6)',
  json: 'json',
  uuid: 'char(36)',
  binary: 'longblob',
};

/** A type as `information_schema` spells it, which can therefore be nothing else in a statement. */
const TYPE = /^\w+(\((\d+(,\d+)?|'([^'\\]|'')*'(,'([^'\\]|'')*')*)\))?( unsigned)?( zerofill)?$/;

export const SESSION = `SET SESSION time_zone = '+00:00', innodb_lock_wait_timeout = ${LOCK_SECONDS}, lock_wait_timeout = ${LOCK_SECONDS}`;

const quote = (name: string) => `\`${name.replaceAll('`', '``')}\``;

/** The bytes to send for a value. MySQL has no `true`, and MariaDB takes no zone. */
export function bytesOf({ family }: SourceColumn, value: string): Buffer {
  if (family === 'binary') return Buffer.from(value.slice(2), 'hex');
  if (family === 'boolean') return Buffer.from(meaningOf(family, value) === 'true' ? '1' : '0');
  const isMoment = family === 'date' || family === 'timestamp' || family === 'instant';
  const moment = isMoment ? meaningOf(family, value) : undefined;
  return Buffer.from(moment?.replace(family === 'date' ? / [\d:.]+$/ : /\.$/, '') ?? value);
}

/** An expression of text, as one that `=` compares exactly. MySQL would compare a number with text as doubles. */
export function comparable({ family, type }: SourceColumn, text: string): string {
  if (family === 'float') return `CAST(${text} AS ${type.startsWith('float') ? 'FLOAT' : 'DOUBLE'})`;
  if (family === 'json') return `CAST(${text} AS JSON)`;
  if (family !== 'integer' && family !== 'decimal') return text;
  return `CAST(${text} AS DECIMAL(65, ${/,(\d+)\)/.exec(type)?.[1] ?? 0}))`;
}

/** Given text, these would take its bytes or refuse it. */
export const assignable = (column: SourceColumn, text: string): string =>
  column.type.startsWith('bit') ? `CAST(${text} AS UNSIGNED)` : text;

/** A collation may ignore case, accents and spaces at the end. Bytes do not. */
export const spelt = (name: string, bytes: string) =>
  `CAST(CONVERT(${name} USING utf8mb4) AS BINARY) = ${bytes}`;

/** Whether a backslash is an escape, and whether '' is a null, depends on `sql_mode`. Hexadecimal does not. */
function stringLiteral(column: SourceColumn, value: string): string {
  const bytes = bytesOf(column, value);
  if (column.family === 'binary') return `X'${bytes.toString('hex')}'`;
  const text = bytes.toString();
  return /^[^\\\p{Cc}]+$/u.test(text)
    ? `'${text.replaceAll("'", "''")}'`
    : `_utf8mb4 X'${bytes.toString('hex')}'`;
}

export const MYSQL: Dialect = {
  kind: 'mysql',
  // Strict, so that a value is refused and not cut. Zero dates are allowed, as they may have been read.
  begin: [
    `${SESSION}, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION', sql_safe_updates = 0`,
    'START TRANSACTION',
  ],
  inUtf8: 'SET NAMES utf8mb4',
  quote,
  literal: (column, value) => assignable(column, stringLiteral(column, value)),
  holds(column, value, isKey) {
    const [name, text] = [quote(column.name), stringLiteral(column, value)];
    const equal = `${name} = ${comparable(column, text)}`;
    if (column.family !== 'text') return equal;
    return `${isKey ? `${equal} AND ` : ''}${spelt(name, `CAST(${text} AS BINARY)`)}`;
  },
  typeLike({ type, family }, kind, values = []) {
    if (kind === 'mysql' && TYPE.test(type)) return type;
    if (family !== 'decimal') return TYPES[family];
    const scale = values.reduce((most, value) => Math.max(most, value.split('.')[1]?.length ?? 0), 0);
    return `decimal(65,${Math.min(scale, 30)})`;
  },
};
