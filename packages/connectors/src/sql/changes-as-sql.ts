import { MYSQL } from '../mysql/dialect';
import { POSTGRES } from '../postgres/dialect';
import type { Shape } from '../schema';
import type { Changes } from '../types';
import { byRow } from './check-changes';
import { qualified } from './session';

/**
 * A script of one transaction, with a statement for each cell, that changes it only where it still holds
 * `was`. A change that the column's type rules out is left out, with a comment.
 */
export function* changesAsSql({ shape, ...changes }: Changes & { readonly shape: Shape }): Generator<string> {
  const dialect = shape.kind === 'postgres' ? POSTGRES : MYSQL;
  const { quote, literal, holds } = dialect;
  const table = qualified(dialect, changes.target);
  const leftOut: string[] = [];
  // A reason may name a type, and a type's name may hold a line break.
  const leaveOut = (index: number, reason: string) =>
    leftOut.push(`-- Change ${index + 1} is left out. ${reason.replace(/\p{Cc}/gu, ' ')}\n`);
  const { key, rows } = byRow(shape, changes, leaveOut);
  const isUnique = shape.key.length > 0 && shape.key.every((name) => changes.key.includes(name));

  for (const statement of [dialect.inUtf8, ...dialect.begin]) yield `${statement};\n`;
  for (const row of rows) {
    const hasKey = key.map((column, at) => holds(column, row.key[at], true)).join(' AND ');
    // MySQL lets an update read its own table only through a derived one.
    const isAlone = ` AND (SELECT n FROM (SELECT count(*) AS n FROM ${table} WHERE ${hasKey}) AS matches) = 1`;
    for (const { index, into, was, now, objection } of row.cells) {
      if (objection) leaveOut(index, objection);
      else {
        const isUnchanged = was === null ? `${quote(into.name)} IS NULL` : holds(into, was, false);
        const value = now === null ? 'NULL' : literal(into, now);
        yield `UPDATE ${table} SET ${quote(into.name)} = ${value} WHERE ${hasKey} AND ${isUnchanged}${isUnique ? '' : isAlone};\n`;
      }
    }
  }
  yield 'COMMIT;\n';
  yield* leftOut;
}
