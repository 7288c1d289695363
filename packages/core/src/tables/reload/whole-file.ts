import type { Column, Table } from '@emend/table';
import { padded } from '../../ledger/snapshot/imported-column';
import type { PresentRows } from '../../ledger/snapshot/present-rows';
import { allColumns, asFiled, type TableHead } from '../../platform/table/head';
import { LEFT_OUT, type Load } from '../../platform/table/loads';
import type { RawTable } from '../steps/rebuild';
import { byRowId } from '../steps/sheets';
import type { Matching } from './match-rows';
import type { ReloadRequest } from './reload-request';

/** What a load stores: its file, or the whole that this makes with the load before it. */
export interface Whole {
  /** Their cells go by row id. One that is left out has none. */
  readonly columns: readonly { to: ReloadRequest['mapping'][number]; header: string; cells?: Column }[];
  readonly rowIds: Uint32Array;
}

interface Earlier {
  readonly load: Load;
  readonly rows: PresentRows;
  /** By column id, and then by row id. */
  readonly known: ReadonlyMap<number, Column>;
}

const blank = (length: number): Column => ({ values: [''], codes: new Uint32Array(length) });

/** A column by row id, with these values in these rows. The others keep what was last known of them. */
const overKnown = (file: Column, known: Column | undefined, rowIds: Uint32Array, rowIdCount: number) =>
  byRowId(file, rowIds, known ? padded(known, rowIdCount) : blank(rowIdCount));

export function wholeOf(
  { load, rows, known }: Earlier,
  file: Table,
  { mode, mapping }: ReloadRequest,
  { rowIds, rowIdCount }: Matching,
): Whole {
  const own = mapping.map((to, place) => ({
    to,
    header: file.header[place],
    cells:
      to === 'none'
        ? undefined
        : overKnown(file.columns[place], to === 'new' ? undefined : known.get(to), rowIds, rowIdCount),
  }));
  if (mode === 'replace') return { columns: own, rowIds };

  const added = rowIds.filter((id) => !rows.mask[id]);
  const kept = load.columnIds.flatMap((id, place) => {
    if (id === LEFT_OUT) return [];
    const cells =
      own[mapping.indexOf(id)]?.cells ?? overKnown(blank(added.length), known.get(id), added, rowIdCount);
    return { to: id, header: load.headers[place], cells };
  });
  const others = own.filter(({ to }) => to !== 'none' && !kept.some((column) => column.to === to));
  const all = new Uint32Array(rows.inFileOrder.length + added.length);
  all.set(rows.inFileOrder);
  all.set(added, rows.inFileOrder.length);
  return { columns: [...kept, ...others], rowIds: all };
}

/** What steps will start from. A new column has −1 less its place for an id, and one that the file lacks is blank. */
export function rawOf(table: TableHead, { columns, rowIds }: Whole, rowIdCount: number): RawTable {
  const given = columns.flatMap(({ to, header, cells }, place) =>
    to === 'none' ? [] : { id: to === 'new' ? -1 - place : to, header, cells },
  );
  const find = (columnId: number) => given.find(({ id }) => id === columnId);
  const known = allColumns(asFiled(table)).map((column) => find(column.id) ?? column);
  return {
    columns: [...known, ...given.filter(({ id }) => id < 0)],
    read: async (id) => find(id)?.cells ?? blank(rowIdCount),
    rows: rowIds,
    rowIdCount,
  };
}
