import { MYSQL } from '../mysql/dialect';
import { POSTGRES } from '../postgres/dialect';
import type { Shape } from '../schema';
import type { Changes } from '../types';
import { byRow } from './check-changes';
import { qualified } from './session';

/**
 * A script of one transaction, which changes each cell only where it still holds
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
    const isAlone = `(SELECT n FROM (SELECT count(*) AS n FROM ${table} WHERE ${hasKey}) AS matches) = 1`;
    const parts = row.cells.flatMap(({ index, into, was, now, objection }) => {
      if (objection) leaveOut(index, objection);
      const set = `${quote(into.name)} = ${now === null ? 'NULL' : literal(into, now)}`;
      return objection
        ? []
        : { set, where: was === null ? `${quote(into.name)} IS NULL` : holds(into, was, false) };
    });
    // First together, as a constraint may tie them. Then each alone, in case another has changed.
    for (const cells of [...(parts.length > 1 ? [parts] : []), ...parts.map((part) => [part])]) {
      const conditions = [hasKey, ...cells.map(({ where }) => where), ...(isUnique ? [] : [isAlone])];
      yield `UPDATE ${table} SET ${cells.map(({ set }) => set).join(', ')} WHERE ${conditions.join(' AND ')};\n`;
    }
  }
  yield 'COMMIT;\n';
  yield* leftOut;
}
