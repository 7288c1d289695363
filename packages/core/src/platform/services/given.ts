import { Prisma } from '../../generated/client';
import { escapeText } from './database';

type Value = string | number | boolean | readonly number[] | null | undefined;

/** By name, a column's SQL type and how to read it from an item. Names and types may not come from a user. */
export type Fields<Item> = Record<string, readonly [type: string, read: (item: Item) => Value]>;

/** Few enough that building a statement does not keep other requests waiting. */
const ROWS_PER_STATEMENT = 5000;

export function* inBatches<Item>(
  items: readonly Item[],
  size = ROWS_PER_STATEMENT,
): Generator<readonly Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

const asText = (value: Value) =>
  value === null || value === undefined ? null : typeof value === 'object' ? `{${value}}` : `${value}`;

/** Inside JSON, the client cannot see a text to escape it. */
const asJson = (value: Value) =>
  typeof value === 'string' ? escapeText(value) : typeof value === 'object' ? asText(value) : value;

/**
 * A subquery with a row for each item, in order, and its `place` from 1. In a large write most fields are the same in
 * every row, and those are sent once. Each of the others is one text, as the client takes far longer over an array.
 */
export function given<Item>(items: readonly Item[], fields: Fields<Item>): Prisma.Sql {
  const { sql, raw, join } = Prisma;
  const lists = [sql`generate_series(1, ${items.length}::int)`];
  const names = ['place'];
  const columns = Object.entries(fields).map(([name, [type, read]]) => {
    const values = items.map(read);
    const cast = raw(`::${type} AS "${name}"`);
    if (values.every((value) => value === values[0])) return sql`${asText(values[0])}::text${cast}`;
    lists.push(sql`json_array_elements_text(${JSON.stringify(values.map(asJson))}::text::json)`);
    names.push(`"${name}"`);
    return sql`${raw(`"${name}"`)}${cast}`;
  });
  return sql`(SELECT place, ${join(columns)} FROM ROWS FROM (${join(lists)}) AS lists (${raw(names.join())}))`;
}
