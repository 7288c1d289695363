import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readImportedColumn } from '../../ledger/snapshot/imported-column';
import { preview } from '../../plain-words';
import { Refusal } from '../../platform/refusal';
import { pageAmong, pagedBy } from '../../platform/requests/page';
import { atVersion, columnOf } from '../../platform/table/head';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { trialSchema } from './comparison';
import { type Conflict, MAX_LISTED, readConflicts } from './conflicts';
import { findReload } from './get-reload';

/** Enough for any ordinary value, and few enough that a trial's list stays small. */
const MAX_LENGTH = 1000;

const cut = (value: string) => (value.length > MAX_LENGTH ? preview(value) : value);

const shortened = <Item extends Conflict>(conflict: Item): Item => ({
  ...conflict,
  ours: cut(conflict.ours),
  oldSource: cut(conflict.oldSource),
  newSource: cut(conflict.newSource),
});

/** What a trial keeps of its conflicts, as its file is stored nowhere. */
export const forTrial = (conflicts: readonly Conflict[]) => conflicts.slice(0, MAX_LISTED).map(shortened);

async function readOfTrial(context: SignedInContext, tableId: string, runId: string) {
  const { table, run } = await findReload(context, tableId, runId);
  const trial = trialSchema.safeParse(run.comparison);
  if (!trial.success) throw new Refusal('notFound', 'That run is not a trial that has succeeded.');
  const conflicts = trial.data.conflicts
    .filter(({ columnId }) => table.columns.some(({ id }) => id === columnId))
    .map((conflict) => ({ ...conflict, kept: null }));
  return { table, conflicts, keyColumnIds: trial.data.keyColumnIds };
}

async function readOfLoad(context: SignedInContext, tableId: string, version?: number) {
  const { table: newest } = await authorise(context, tableId, 'browse');
  const table = version ? atVersion(newest, version) : newest;
  return { table, conflicts: await readConflicts(context, table), keyColumnIds: table.load.keyColumnIds };
}

/** The decided cells that the file in force changed, or that a trial's file would. By row, and then by column. */
export const listConflicts = defineUseCase(
  z.object({
    tableId: field.id,
    trialId: field.id.optional(),
    /** For an earlier file, as they were when it came. */
    loadVersion: z.int32().min(1).optional(),
    ...pagedBy(field.index, field.index),
  }),
  async (context, { tableId, trialId, loadVersion, ...page }) => {
    const { table, conflicts, keyColumnIds } = await (trialId
      ? readOfTrial(context, tableId, trialId)
      : readOfLoad(context, tableId, loadVersion));
    const keys = await Promise.all(
      table.columns
        .filter(({ id }) => keyColumnIds.includes(id))
        .map(({ id }) => readImportedColumn(context, table, id)),
    );
    const { items, next } = pageAmong(conflicts, page, ({ row, columnId }): [number, number] => [
      row,
      columnId,
    ]);
    return {
      next,
      version: table.version,
      total: conflicts.length,
      openCount: conflicts.filter(({ kept }) => kept === null).length,
      conflicts: items.map((conflict) => ({
        ...shortened(conflict),
        title: columnOf(table, conflict.columnId).title,
        key: preview(keys.map((column) => valueAt(column, conflict.row)).join(' ')),
      })),
    };
  },
);
