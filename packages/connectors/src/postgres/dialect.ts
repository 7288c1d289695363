import { LOCK_SECONDS, SILENCE_MS } from '../limits';
import type { Family, SourceColumn } from '../schema';
import type { Dialect } from '../sql/session';

/** Local to the transaction, so that a pooler passes none of them on. */
const SETTINGS = {
  TimeZone: 'UTC',
  DateStyle: 'ISO, YMD',
  IntervalStyle: 'iso_8601',
  extra_float_digits: 3,
  bytea_output: 'hex',
  lc_monetary: 'C',
  lock_timeout: `${LOCK_SECONDS}s`,
  statement_timeout: SILENCE_MS,
};

const TYPES: Record<Family, string> = {
  text: 'text',
  other: 'text',
  integer: 'bigint',
  decimal: 'numeric',
  float: 'double precision',
  boolean: 'boolean',
  date: 'date',
  time: 'time',
  timestamp: 'timestamp',
  instant: 'timestamptz',
  json: 'jsonb',
  uuid: 'uuid',
  binary: 'bytea',
};

/** A type as `format_type` spells it, which can therefore be nothing else in a statement. */
const TYPE =
  /^("([^"]|"")+"|\w+)(\.("([^"]|"")+"|\w+))?( varying| precision)?(\([\w,-]+\))?( with(out)? time zone)?(\[\])?$/;

const quote = (name: string) => `"${name.replaceAll('"', '""')}"`;

/** In an E string a backslash is an escape, whatever `standard_conforming_strings` says. */
export function stringLiteral(value: string): string {
  const quoted = `'${value.replaceAll("'", "''")}'`;
  const escaped = quoted.replace(/[\\\p{Cc}]/gu, (character) =>
    character === '\\' ? '\\\\' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  return escaped === quoted ? quoted : `E${escaped}`;
}

/** These have an `=` that tells every two values apart. Others may ignore case, or have none. */
const isCompared = ({ family }: SourceColumn) => family !== 'text' && family !== 'other';

/** A condition that `name` is spelt exactly as the text `value`, for a type whose `=` is not enough. */
export function spelt(column: SourceColumn, name: string, value: string): string | undefined {
  if (isCompared(column)) return undefined;
  // A cast drops the padding of char(n), as reading does. `concat` spells any type as reading does.
  const text = column.family === 'text' ? `${name}::text` : `concat(${name})`;
  return `${text} = ${value} COLLATE "C"`;
}

export const POSTGRES: Dialect = {
  kind: 'postgres',
  begin: ['BEGIN', ...Object.entries(SETTINGS).map(([name, value]) => `SET LOCAL ${name} = '${value}'`)],
  inUtf8: "SET client_encoding = 'UTF8'",
  quote,
  literal: (_, value) => stringLiteral(value),
  holds(column, value, isKey) {
    const [name, text] = [quote(column.name), stringLiteral(value)];
    const exact = spelt(column, name, text);
    return [...(isKey || !exact ? [`${name} = ${text}`] : []), ...(exact ? [exact] : [])].join(' AND ');
  },
  typeLike: ({ type, family }, kind) => (kind === 'postgres' && TYPE.test(type) ? type : TYPES[family]),
};
