import type { RowPair } from '@emend/engine';
import { rowAt, type Table, valueAt } from '@emend/table';
import { columnNamed } from './column-names';
import { Failure } from './failure';
import { read } from './inputs';
import { counted } from './printable';

/** What each row is called in files of pairs. */
export interface RowIds {
  /** Where they come from. Without one, they are row numbers. */
  readonly column?: number;
  readonly ids: readonly string[];
  readonly rowOf: ReadonlyMap<string, number>;
}

/** Rows count from 1, as they do in the questions. Spaces around an id do not make it another. */
export function readIds(path: string, table: Table, name: string | undefined): RowIds {
  const column = name === undefined ? undefined : columnNamed(path, table.header, name, '--id');
  const ids = Array.from({ length: table.rowCount }, (_, row) =>
    column === undefined ? String(row + 1) : valueAt(table.columns[column], row),
  );
  const rowOf = new Map<string, number>();
  const refuse = (fault: string) =>
    new Failure(
      'file',
      `${path}: ${fault} Each row needs an id of its own. Without --id, rows are numbered.`,
    );
  ids.forEach((written, row) => {
    const id = written.trim();
    if (id === '') throw refuse(`Row ${row + 1} has no id in "${name}".`);
    const earlier = rowOf.get(id);
    if (earlier !== undefined) throw refuse(`Rows ${earlier + 1} and ${row + 1} both have the id "${id}".`);
    rowOf.set(id, row);
  });
  return { column, ids, rowOf };
}

/** Two ids a line, under any header. With no pairs, it says that the table has no duplicates. */
export async function readTruePairs(path: string, { column, rowOf }: RowIds): Promise<RowPair[]> {
  const { table, setAside } = await read(path);
  const refuse = (fault: string) => new Failure('file', `${path}: ${fault}`);
  const shape = '--truth needs two ids a line, under a header such as id1,id2.';
  if (table.header.length !== 2) throw refuse(`It has ${counted(table.header.length, 'column')}. ${shape}`);
  if (setAside.length > 0) throw refuse(`Line ${setAside[0].line} has too many fields. ${shape}`);
  if (table.header.every((title) => rowOf.has(title.trim()))) throw refuse(`It starts with a pair. ${shape}`);
  return Array.from({ length: table.rowCount }, (_, pair) => {
    const [first, second] = rowAt(table, pair).map((written) => {
      const id = written.trim();
      const row = rowOf.get(id);
      if (row !== undefined) return row;
      if (id === '') throw refuse(`Pair ${pair + 1} lacks an id.`);
      const hint = column === undefined ? ' Without --id, ids are row numbers, from 1.' : '';
      throw refuse(`Pair ${pair + 1} has the id "${id}", which no row of the table has.${hint}`);
    });
    return [first, second];
  });
}
