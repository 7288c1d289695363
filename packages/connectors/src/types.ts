import type { Original } from '@emend/formats/lean';
import type { Table } from '@emend/table';
import type { Shape, Source, TableName } from './schema';

/** A value as exact text. A null is not an empty string. */
export type Value = string | null;

export interface Reach {
  /** Ends whatever the connector is doing. What it was writing is not kept. */
  readonly signal?: AbortSignal;
  /** What `IDENTITY_SQL` gives on Emend's own database, which is then refused. */
  readonly ownDatabase?: string;
}

export interface Extract {
  /** A file name, whose ending tells the format. */
  readonly name: string;
  /** Left out for a file. */
  readonly shape?: Shape;
  /** Throws if it is cut. It holds a connection until it is read, or the signal aborts. */
  readonly bytes: AsyncIterable<Uint8Array>;
}

export interface Change {
  /** The row's values in the key's columns, as they were read. */
  readonly key: readonly Value[];
  readonly column: string;
  readonly was: Value;
  readonly now: Value;
}

export interface Changes {
  readonly target: TableName;
  /** The columns that tell rows apart. */
  readonly key: readonly string[];
  readonly changes: readonly Change[];
}

/** `missing`: no row has the key. `ambiguous`: several do. `refused`: the column cannot hold the value. */
export type Outcome =
  | { readonly status: 'written' | 'already' | 'missing' | 'ambiguous' }
  | { readonly status: 'conflict'; readonly found: Value }
  | { readonly status: 'refused'; readonly reason: string };

interface Update extends Changes {
  readonly isDryRun?: boolean;
  /** Called while the rows are still locked. If it throws, nothing is written. */
  readonly beforeCommit?: (outcomes: readonly Outcome[]) => Promise<void>;
}

interface Stamped {
  /** Names this write, and is kept with what it makes. A repeat finds it there, and writes nothing. */
  readonly stamp: string;
}

export interface NewTable extends Stamped {
  readonly target: TableName;
  readonly table: Table;
  /** Tells nulls from empty strings, and gives types. Without it, every cell is text. */
  readonly original?: Original;
  /** Of the extract that `original` is. */
  readonly shape?: Shape;
}

export interface NewFile extends Stamped {
  readonly file: string;
  readonly bytes: AsyncIterable<Uint8Array>;
  readonly replace?: boolean;
}

export interface Written {
  readonly status: 'written' | 'already';
  /** The columns that were made text, since a value did not fit their type. */
  readonly asText: readonly string[];
}

/** Each call makes its own connection, and fails with `ConnectorError` or the signal's reason. */
export interface Connector {
  test(): Promise<void>;
  /** The first `LISTED` tables or files whose names start with `prefix`. */
  list(prefix?: string): Promise<{ sources: Source[]; isCut: boolean }>;
  read(source: Source): Promise<Extract>;
  writeTable?(table: NewTable): Promise<Written>;
  writeFile?(file: NewFile): Promise<Written>;
  /** One outcome for each change, in their order. A dry run does the same work, and rolls it back. */
  update?(changes: Update): Promise<Outcome[]>;
}
