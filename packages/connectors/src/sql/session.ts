import type { Shape, SourceColumn, TableName } from '../schema';
import type { Value } from '../types';

export type Row = readonly Value[];

/** How a database spells things. It needs no driver. */
export interface Dialect {
  readonly kind: Shape['kind'];
  /** Begins a transaction in which values are spelt one way, whatever the server's settings. */
  readonly begin: readonly string[];
  /** What must come first in a file of statements. */
  readonly inUtf8: string;
  quote(name: string): string;
  /** A value for the column, safe in any escaping mode. */
  literal(column: SourceColumn, value: string): string;
  /** A condition that the column holds exactly this value. For a key, an index can serve it. */
  holds(column: SourceColumn, value: string, isKey: boolean): string;
  /** The type for a new column, like one that a database of `kind` had, for these values. */
  typeLike(column: SourceColumn, kind?: Shape['kind'], values?: readonly string[]): string;
}

/** Rows of a table, by the values of `key`. */
export interface Keyed {
  readonly target: TableName;
  readonly key: readonly SourceColumn[];
  readonly columns: readonly SourceColumn[];
}

/** One connection, in one transaction. */
export interface Session {
  run(sql: string): Promise<unknown>;
  close(): void;
  tables(prefix: string, most: number): Promise<TableName[]>;
  /** Nothing if there is no such table. */
  describe(target: TableName): Promise<(Shape & { comment: string }) | undefined>;
  /** Has the server refuse all but one query that only reads. */
  select(query: string): Promise<{ columns: SourceColumn[]; batches: AsyncIterable<Row[]> }>;
  /** Throws if a change to the table could not be rolled back. */
  requireTransactions?(target: TableName): Promise<void>;
  /** Locks the rows that have exactly these keys. Each comes as its key's place in `keys`, then its `columns`. */
  find(keyed: Keyed, keys: readonly Row[]): Promise<Row[]>;
  /** Each row is a key, then the values for `columns`. Throws `Misfit`. */
  set(keyed: Keyed, rows: readonly Row[]): Promise<void>;
  /** What a column would hold if it were given these values, in their order. Throws `Misfit`. */
  stored(column: SourceColumn, values: readonly string[]): Promise<Value[]>;
  /** Nobody sees the table until it is whole. */
  create(
    target: TableName,
    columns: readonly SourceColumn[],
    comment: string,
    rows: Iterable<Row[]>,
  ): Promise<void>;
}

export const qualified = ({ quote }: Pick<Dialect, 'quote'>, { schema, table }: TableName): string =>
  schema === undefined ? quote(table) : `${quote(schema)}.${quote(table)}`;

const BATCH_ROWS = 5_000;
/** In hexadecimal UTF-8, this many characters stay within MariaDB's usual packet of 16 MB. */
const BATCH_LENGTH = 1_000_000;

/** As many items as one statement should carry. */
export function* inBatches<Item>(items: Iterable<Item>, valuesOf: (item: Item) => Row): Generator<Item[]> {
  let batch: Item[] = [];
  let length = 0;
  for (const item of items) {
    for (const value of valuesOf(item)) length += (value?.length ?? 0) + 1;
    if (batch.push(item) < BATCH_ROWS && length < BATCH_LENGTH) continue;
    yield batch;
    [batch, length] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}
