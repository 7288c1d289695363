import { valueAt } from '@emend/table';
import { type ColumnMode, MODE_ALLOWS } from '@emend/values';
import { readEntries } from '../../ledger/read-entries';
import { refuseTooManyRecords } from '../../ledger/record';
import { type Entry, replayCell } from '../../ledger/replay';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import type { Store } from '../../ledger/snapshot/present-rows';
import type { TableHead } from '../../platform/table/head';
import type { Mark } from './marks';
import type { Track } from './track';

const CELLS_AT_ONCE = 2500;

export const refuseTooManyMarks = (count: number) =>
  refuseTooManyRecords(
    count,
    'Take fewer rows at a time, or switch off a bulk fix and use a formula, which has no such limit.',
  );

/** A mark that is to go into the ledger. */
export interface DueMark {
  readonly columnId: number;
  readonly row: number;
  readonly mark: Mark;
  /** The cell's value without it, and with it. */
  readonly before: string;
  readonly value: string;
  /** A repair that is to wait for a person. */
  readonly isProposal?: boolean;
}

export const restingOn = ({ carriedFrom }: Entry, versions: ReadonlySet<number>): boolean =>
  carriedFrom?.some((version) => versions.has(version)) ?? false;

/** In the rows that the track still has. */
function newMarks(track: Track) {
  const isPresent = new Uint8Array(track.rowIdCount);
  for (const row of track.rows) isPresent[row] = 1;
  return track.touched().map(([columnId, cells]) => {
    const marks = [...cells.marks].filter(([row, { isNew }]) => isNew && isPresent[row]);
    return { ...cells, columnId, marks };
  });
}

/** A repair step is a program: it does only what a column's mode allows, and in a protected one it only proposes. */
export function keepToColumns({ everyColumn }: TableHead, due: readonly DueMark[]): DueMark[] {
  const columns = new Map(everyColumn.map((column) => [column.id, column]));
  return due.flatMap((cell) => {
    const { repair, kind } = cell.mark;
    const column = columns.get(cell.columnId);
    if (!repair || !column) return cell;
    const mode = column.changes.at(-1)?.mode as ColumnMode | null | undefined;
    const change = kind === 'applied' ? { after: cell.value, isTidying: repair === 'tidying' } : undefined;
    if (mode && !MODE_ALLOWS[mode](cell.before, change)) return [];
    return change && column.isProtected ? { ...cell, isProposal: true } : cell;
  });
}

/** Those of one step on the table as it stands. They are all due. */
export async function carriedMarks(track: Track, before: Track): Promise<DueMark[]> {
  const due: DueMark[][] = [];
  for (const { columnId, base, current, marks } of newMarks(track)) {
    const was = marks.length > 0 && before.has(columnId) ? await before.cells(columnId) : undefined;
    const valueBefore = (row: number) =>
      was && row < before.rowIdCount && valueAt(was.base, row) === valueAt(base, row) ? was.current : base;
    due.push(
      marks.map(([row, mark]) => ({
        columnId,
        row,
        mark,
        before: valueAt(valueBefore(row), row),
        value: valueAt(current, row),
      })),
    );
  }
  refuseTooManyMarks(due.reduce((sum, own) => sum + own.length, 0));
  return due.flat();
}

/** Whether a late answer is about this cell: it was given in it, or it changes what steps gave it before. */
function reaches({ mark, columnId, row, value }: DueMark, base: string, entries: readonly Entry[]): boolean {
  if (!mark.isLate || (mark.kind !== 'applied' && mark.kind !== 'confirmed')) return false;
  if (mark.origin?.columnId === columnId && mark.origin.row === row) return true;
  const bySteps = entries.filter(
    ({ kind, carriedFrom }) => carriedFrom || kind === 'reloaded' || kind === 'withdrawn',
  );
  return value !== replayCell(base, bySteps).value;
}

/**
 * Those of a rebuild that the ledger lacks at `version`. Nothing is written over a value or a verdict that still holds
 * on the cell's new base, unless it rested on a step that is being `dropped`, or a late answer replaces it.
 */
export async function dueMarks(
  store: Store,
  table: TableHead,
  track: Track,
  version: number,
  dropped: ReadonlySet<number> = new Set(),
): Promise<DueMark[]> {
  const due: DueMark[] = [];
  for (const { columnId, base, current, marks } of newMarks(track)) {
    if (marks.length === 0) continue;
    const old = await readImportedColumn(store, table, columnId);
    for (let start = 0; start < marks.length; start += CELLS_AT_ONCE) {
      const batch = marks.slice(start, start + CELLS_AT_ONCE);
      const rows = batch.map(([row]) => row).filter((row) => row < table.rowIdCount);
      const cells = rows.length > 0 ? await readEntries(store.db, { columnId, version, rows }) : undefined;
      for (const [row, mark] of batch) {
        const entries = (cells?.get(row) ?? []).filter((entry) => !restingOn(entry, dropped));
        if (entries.length > 0) entries.push({ ...entries[0], kind: 'reloaded', value: valueAt(old, row) });
        const [state, value] = [replayCell(valueAt(base, row), entries), valueAt(current, row)];
        const isOpen =
          mark.kind === 'applied'
            ? !state.write && !state.verdict && value !== state.value && !state.rejected.includes(value)
            : state.history.length === 0 && value === state.value;
        const cell = { columnId, row, mark, before: state.value, value };
        if (isOpen) due.push(cell);
        else if (value !== state.value && reaches(cell, valueAt(base, row), entries))
          due.push({ ...cell, mark: { ...mark, kind: 'applied' } });
      }
      refuseTooManyMarks(due.length);
    }
  }
  return keepToColumns(table, due);
}
