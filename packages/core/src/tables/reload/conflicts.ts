import { sameCells, valueAt } from '@emend/table';
import { inTurns } from '@emend/table/explore';
import { counted } from '@emend/text/words';
import { z } from 'zod';
import { addressOf, type SeenCell } from '../../ledger/cells';
import type { LedgerWriter } from '../../ledger/changeset';
import { decide, lookAt } from '../../ledger/decide';
import type { CellState } from '../../ledger/replay';
import { type ColumnSnapshot, readColumn, stateAt } from '../../ledger/snapshot/column-snapshot';
import { CHANGED, RIGHT } from '../../ledger/snapshot/marks';
import type { Services } from '../../platform/services/services';
import { atVersion, type TableHead } from '../../platform/table/head';
import { field } from '../../platform/use-case';

/** A cell that had been fixed or confirmed, and for which the source now has neither its old value nor ours. */
export const conflictSchema = z.object({
  ...field.cell,
  ours: z.string(),
  oldSource: z.string(),
  newSource: z.string(),
});

export type Conflict = z.infer<typeof conflictSchema>;

const side = z.enum(['ours', 'source']);

export type Side = z.infer<typeof side>;

export const MAX_LISTED = 10_000;

/** Whose value to keep in these cells, and in `all` the others that are still open. */
export const choicesSchema = z.object({
  all: side.optional(),
  cells: z
    .array(z.object({ ...field.cell, keep: side }))
    .max(MAX_LISTED, `Choose for at most ${counted(MAX_LISTED, 'cell')} one by one.`)
    .default([]),
});

export type Choices = z.infer<typeof choicesSchema>;

/** By row, and then in the order of the columns in which they came. */
export const inOrder = <Item extends Conflict>(conflicts: Item[]) => conflicts.sort((a, b) => a.row - b.row);

/** Whose value somebody has since put or confirmed there, if anybody has. */
function keptIn({ value, verdict }: CellState, ours: string, newSource: string): Side | 'other' | null {
  if (value === newSource) return verdict === 'right' ? 'source' : null;
  return value === ours ? 'ours' : 'other';
}

async function conflictsBetween(columnId: number, before: ColumnSnapshot, now: ColumnSnapshot) {
  const isSame = sameCells(before.imported, now.imported);
  const rows = [before.decided, before.departed].flatMap((cells) => cells.rowsMarked(CHANGED | RIGHT));
  const conflicts: (Conflict & { kept: ReturnType<typeof keptIn> })[] = [];
  await inTurns(0, rows.length, (start, end) => {
    for (const row of rows.slice(start, end)) {
      if (!now.present[row] || isSame(row, row)) continue;
      const [ours, oldSource, newSource] = [before.current, before.imported, now.imported].map((column) =>
        valueAt(column, row),
      );
      if (ours !== newSource)
        conflicts.push({
          columnId,
          row,
          ours,
          oldSource,
          newSource,
          kept: keptIn(stateAt(now, row), ours, newSource),
        });
    }
  });
  return conflicts;
}

/** Those that the file in force brought, in the columns that the reader sees. They are read from the ledger, and not stored. */
export async function readConflicts(services: Services, table: TableHead) {
  if (table.load.version === 1) return [];
  const earlier = atVersion(table, table.load.version - 1);
  const byColumn = [];
  for (const { id } of table.columns) {
    if (!earlier.columns.some((column) => column.id === id)) continue;
    const before = await readColumn(services, earlier, id);
    if (before.decided.size + before.departed.size > 0)
      byColumn.push(await conflictsBetween(id, before, await readColumn(services, table, id)));
  }
  return inOrder(byColumn.flat());
}

/** The conflicts that the choices speak of, each with its side. `all` passes over those that have been settled. */
export function chosenOf(
  conflicts: readonly (Conflict & { kept?: string | null })[],
  { all, cells }: Choices,
) {
  const sides = new Map(cells.map((cell) => [addressOf(cell), cell.keep]));
  return conflicts.flatMap((conflict) => {
    const keep = sides.get(addressOf(conflict)) ?? (conflict.kept ? undefined : all);
    return keep
      ? { ...conflict, keep, rightValue: keep === 'ours' ? conflict.ours : conflict.newSource }
      : [];
  });
}

/** One changeset: our value is the chooser's repair of the new file's cell, and the source's is their confirmation of it. */
export async function recordChoices(
  writer: LedgerWriter,
  chosen: readonly (SeenCell & { keep: Side; rightValue: string })[],
  isOneByOne: boolean,
): Promise<void> {
  const ours = chosen.filter(({ keep }) => keep === 'ours').length;
  const parts = [
    ours > 0 && `our value in ${counted(ours, 'cell')}`,
    chosen.length > ours && `the source’s value in ${counted(chosen.length - ours, 'cell')}`,
  ];
  const summary = `Kept ${parts.filter(Boolean).join(' and ')} that changed at source`;
  const pattern = 'Keep our value over the source’s new one';
  const claims = chosen.map(({ column, snapshot, row, rightValue }) => ({
    column,
    snapshot,
    row,
    rightValue,
    pattern,
  }));
  await decide(writer, { kind: 'edit', summary }, { claims }, isOneByOne ? 'saw' : lookAt(claims));
}
