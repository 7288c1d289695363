import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readColumnView } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { readDoubt } from '../labelling/open-doubts';
import { preview } from '../plain-words';
import type { Services } from '../services/services';
import { readColumns } from '../snapshot/column-snapshot';
import { checkRow, columnOf } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

/** Every decision on the cell, newest first, with the provenance of each repair. */
async function readHistory({ db }: Services, columnId: number, row: number, version: number) {
  const decisions = await db.decision.findMany({
    where: { columnId, row, version: { lte: version } },
    orderBy: { version: 'desc' },
    include: {
      changeset: { include: { author: true, undoneBy: true } },
      repair: { include: { factorSet: true } },
    },
  });
  const factors = await db.factor.findMany({
    where: { id: { in: decisions.flatMap(({ repair }) => repair?.factorSet.factorIds ?? []) } },
    orderBy: { role: 'asc' },
  });
  return decisions.map(({ version, kind, value, changeset, repair }) => ({
    ...{ version, kind, value },
    author: changeset.author.name,
    role: changeset.role,
    at: changeset.createdAt.toISOString(),
    isUndone: changeset.undoneBy !== null,
    repair: repair && {
      before: repair.before,
      confidence: repair.confidence,
      reason: repair.reason,
      factors: factors
        .filter(({ id }) => repair.factorSet.factorIds.includes(id))
        .map(({ role, name }) => ({ role, name })),
    },
  }));
}

/** All that is known of one cell. */
export const getCell = defineUseCase(
  z.object({
    tableId: field.id,
    columnId: field.index,
    row: field.index,
    /** The run whose findings to show, if not the latest. */
    runId: field.id.optional(),
  }),
  async (context, input) => {
    const { tableId, columnId, row } = input;
    const { table } = await authorise(context, tableId, 'browse');
    checkRow(table, row);
    const column = columnOf(table, columnId);
    const runId = input.runId ?? (await latestCleanRunId(context, tableId));
    const [view, snapshots] = await Promise.all([
      readColumnView(context, table, runId, columnId),
      readColumns(context, table),
    ]);
    return {
      ...{ columnId, row, runId },
      version: table.version,
      columnTitle: column.title,
      imported: valueAt(view.snapshot.imported, row),
      value: view.valueAt(row),
      status: view.statusAt(row),
      flag: view.openFlag(row) ?? null,
      proposal: view.openProposal(row) ?? null,
      doubt: await readDoubt(context, table, input, view),
      note: view.findings.note ?? null,
      history: await readHistory(context, columnId, row, table.version),
      restOfRow: table.columns
        .map(({ id, title }, position) => ({
          id,
          title,
          value: preview(valueAt(snapshots[position].current, row)),
        }))
        .filter(({ id }) => id !== columnId),
    };
  },
);
