import { columnTitle } from '@emend/table';
import type { Role } from '../generated/client';
import { Refusal } from '../refusal';
import type { Transaction } from '../services/database';

export interface ColumnHead {
  readonly id: number;
  /** Among all the table's columns, hidden or not. */
  readonly position: number;
  readonly header: string;
  readonly title: string;
  readonly isProtected: boolean;
  readonly hiddenFrom: readonly Role[];
  readonly hiddenSince: number;
}

/** All there is to know about a table at one version, short of its cells. */
export interface TableHead {
  readonly id: string;
  readonly datasetId: string;
  readonly name: string;
  readonly method: string;
  readonly seed: number;
  readonly isReference: boolean;
  readonly version: number;
  readonly rowCount: number;
  readonly columns: readonly ColumnHead[];
  /** Those that `columns` leaves out, because the person asking may not see them. */
  readonly hiddenColumns: readonly ColumnHead[];
  /** That person's roles. */
  readonly seenBy?: readonly Role[];
}

export async function readHead(db: Transaction, tableId: string): Promise<TableHead | null> {
  const [table, rows] = await Promise.all([
    db.table.findUnique({ where: { id: tableId }, include: { columns: { orderBy: { position: 'asc' } } } }),
    db.rowEvent.aggregate({ where: { tableId, kind: 'added' }, _sum: { rowCount: true } }),
  ]);
  if (!table) return null;
  const headers = table.columns.map(({ header }) => header);
  return {
    ...table,
    rowCount: rows._sum.rowCount ?? 0,
    columns: table.columns.map((column) => ({ ...column, title: columnTitle(headers, column.position) })),
    hiddenColumns: [],
  };
}

/** With the columns that are hidden from the person asking. */
export const allColumns = ({ columns, hiddenColumns }: TableHead): ColumnHead[] =>
  [...columns, ...hiddenColumns].sort((a, b) => a.position - b.position);

export async function readHeads(db: Transaction, datasetId: string): Promise<TableHead[]> {
  const tables = await db.table.findMany({ where: { datasetId }, orderBy: { id: 'asc' } });
  return (await Promise.all(tables.map(({ id }) => readHead(db, id)))).flatMap((head) => head ?? []);
}

export function columnOf(table: TableHead, columnId: number): ColumnHead {
  const column = table.columns.find(({ id }) => id === columnId);
  if (!column) throw new Refusal('notFound', 'This table has no such column.');
  return column;
}

export function checkRow(table: TableHead, row: number): void {
  if (row >= table.rowCount) throw new Refusal('notFound', `This table has no row ${row + 1}.`);
}

/** The table as a writer saw it. */
export function atVersion(table: TableHead, version: number): TableHead {
  if (version > table.version) throw new Refusal('invalid', 'That version of the table does not exist.');
  return { ...table, version };
}
