import type { Plan } from '@emend/recipe';
import type { Column } from '@emend/table';
import { readColumn } from '../../ledger/snapshot/column-snapshot';
import { padded, readImportedColumn } from '../../ledger/snapshot/imported-column';
import { readPresentRows, type Store } from '../../ledger/snapshot/present-rows';
import { allColumns, type TableHead } from '../../platform/table/head';
import type { LaidOutColumn, ScriptEntry } from '../../platform/table/layouts';
import { type Mark, markOf } from './marks';

/** A column by row id: as the steps alone make it, and as they make it of what people had decided. */
export interface Cells {
  readonly base: Column;
  readonly current: Column;
  readonly marks: Map<number, Mark>;
}

/** A table on its way through steps. A column is read only when a step needs it. */
export class Track {
  /** The columns whose bases have changed. */
  readonly rebased = new Set<number>();
  /** The shape steps that have run on it. */
  readonly ran: { stepId: number; plan: Plan; madeRows?: Uint32Array; lookedUp?: string[] }[] = [];
  /** It has only some of the table's rows, so a step may leave it none. */
  isSample = false;
  private readonly loaded = new Map<number, Cells>();

  constructor(
    public columns: readonly LaidOutColumn[],
    public rows: Uint32Array,
    public rowIdCount: number,
    /** The steps that it began with, and the layout that holds its rows for as long as they stay. */
    readonly start: { readonly script: readonly ScriptEntry[]; readonly rowsAt: number | null },
    private readonly source: {
      read(columnId: number): Promise<Cells>;
      /** The values that a column keeps in the rows that it has not. */
      readLast(columnId: number): Promise<Column>;
    },
  ) {}

  has(columnId: number): boolean {
    return this.columns.some(({ id }) => id === columnId);
  }

  async cells(columnId: number): Promise<Cells> {
    const { base, current, marks } = this.loaded.get(columnId) ?? (await this.source.read(columnId));
    const long = padded(base, this.rowIdCount);
    const cells = { base: long, current: current === base ? long : padded(current, this.rowIdCount), marks };
    this.loaded.set(columnId, cells);
    return cells;
  }

  /** Nothing, for a column that it lacks. */
  async baseOf(columnId: number): Promise<Column | undefined> {
    return this.has(columnId) ? (await this.cells(columnId)).base : undefined;
  }

  async lastBase(columnId: number): Promise<Column> {
    if (this.rebased.has(columnId)) return (await this.cells(columnId)).base;
    return padded(await this.source.readLast(columnId), this.rowIdCount);
  }

  set(columnId: number, cells: Cells): void {
    this.loaded.set(columnId, cells);
  }

  /** Another that goes on from here, as if this one were stored, and leaves it as it is. */
  fork(): Track {
    const read = async (columnId: number) => {
      const { marks, ...cells } = await this.cells(columnId);
      return {
        ...cells,
        marks: new Map(Array.from(marks, ([row, mark]) => [row, { ...mark, isNew: false }])),
      };
    };
    const source = { read, readLast: (columnId: number) => this.lastBase(columnId) };
    const { columns, rows, rowIdCount, start, isSample } = this;
    return Object.assign(new Track(columns, rows, rowIdCount, start, source), { isSample });
  }

  /** Those of its columns that have been read or made. */
  touched(): [columnId: number, cells: Cells][] {
    return [...this.loaded].filter(([id]) => this.has(id));
  }
}

/** With the hidden ones. */
export const laidOutColumns = (table: TableHead): readonly LaidOutColumn[] =>
  table.layout?.columns ??
  allColumns(table).map(({ id, header }) => ({ id, header, baseAt: null, heirOf: [] }));

/** The table as it stands. */
export async function openTrack(store: Store, table: TableHead): Promise<Track> {
  const { inFileOrder } = await readPresentRows(store, table);
  const start = table.layout ?? { script: [], rowsAt: null };
  return new Track(laidOutColumns(table), inFileOrder, table.rowIdCount, start, {
    async read(columnId) {
      const { imported, current, decided } = await readColumn(store, table, columnId);
      const marks = new Map<number, Mark>();
      for (const [row, state] of decided) {
        const mark = markOf(columnId, row, state);
        if (mark) marks.set(row, mark);
      }
      return { base: imported, current, marks };
    },
    readLast: (columnId) => readImportedColumn(store, table, columnId),
  });
}
