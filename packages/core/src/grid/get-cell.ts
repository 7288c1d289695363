import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../access/authorise';
import { readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { preview } from '../plain-words';
import type { Services } from '../services/services';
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
  z.object({ tableId: field.id, columnId: field.index, row: field.index }),
  async (context, { tableId, columnId, row }) => {
    const { table } = await authorise(context, tableId, 'browse');
    checkRow(table, row);
    const column = columnOf(table, columnId);
    const runId = await latestCleanRunId(context, tableId);
    const views = await readColumnViews(context, table, runId);
    const view = views[table.columns.indexOf(column)];
    return {
      ...{ columnId, row, runId },
      version: table.version,
      columnTitle: column.title,
      imported: valueAt(view.snapshot.imported, row),
      value: view.valueAt(row),
      status: view.statusAt(row),
      flag: view.openFlag(row) ?? null,
      proposal: view.openProposal(row) ?? null,
      note: view.findings.note ?? null,
      history: await readHistory(context, columnId, row, table.version),
      restOfRow: table.columns
        .map(({ id, title }, position) => ({ id, title, value: preview(views[position].valueAt(row)) }))
        .filter(({ id }) => id !== columnId),
    };
  },
);
