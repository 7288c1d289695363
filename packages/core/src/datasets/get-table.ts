import { z } from 'zod';
import { authorise } from '../access/authorise';
import { actionsOf } from '../access/permissions';
import { CELL_STATUSES, type CellStatus, type ColumnView, readColumnViews } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { liveLabels } from '../labelling/read-labels';
import { datasetGone } from '../refusal';
import { summariseRun } from '../runs/run-summary';
import { hasLiveWorker } from '../services/health';
import type { Services } from '../services/services';
import type { TableHead } from '../snapshot/head';
import { defineUseCase, field } from '../use-case';

type StatusCounts = Record<CellStatus, number>;

const countsFrom = (count: (status: CellStatus) => number) =>
  Object.fromEntries(CELL_STATUSES.map((status) => [status, count(status)])) as StatusCounts;

function countStatuses(view: ColumnView): StatusCounts {
  const counts = countsFrom(() => 0);
  for (const [, status] of view.statuses()) counts[status]++;
  return counts;
}

function describeColumns(services: Services, table: TableHead, runId: string | null) {
  return services.cache.load(
    `columns/${table.id}/${table.version}/${runId}/${table.columns.map(({ id }) => id)}`,
    async () => {
      const views = await readColumnViews(services, table, runId);
      const value = table.columns.map(({ id, title, isProtected }, position) => ({
        ...{ id, title, isProtected },
        reviewCount: views[position].openProposals().length,
        counts: countStatuses(views[position]),
        note: views[position].findings.note ?? null,
      }));
      return { value, bytes: JSON.stringify(value).length };
    },
  );
}

/** Where the work on a table stands. Pages poll this, and reload the rest when `version` or `runId` moves. */
export const getTable = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db } = context;
  const { table, roles } = await authorise(context, tableId, 'browse');
  // Read before the findings, so that a run which ends in between is not shown as done with stale results.
  const latest = await db.run.findMany({
    where: { tableId, kind: 'clean' },
    orderBy: { createdAt: 'desc' },
    take: 2,
  });
  const run = latest.find(({ state }) => state === 'running') ?? latest[0];
  if (!run) throw datasetGone();
  const runId = await latestCleanRunId(context, tableId);
  const [columns, labelCount, hasWorker, dataset] = await Promise.all([
    describeColumns(context, table, runId),
    db.changeset.count({ where: { tableId, ...liveLabels() } }),
    hasLiveWorker(context),
    db.dataset.findUniqueOrThrow({ where: { id: table.datasetId }, select: { id: true, name: true } }),
  ]);
  const { id, name, method, version, rowCount } = table;
  return {
    ...{ id, name, method, version, rowCount, columns, labelCount, runId, hasWorker, dataset },
    can: actionsOf(roles),
    /** Changes when a file is loaded, or that is undone. */
    loadStamp: table.loads.map(({ version, undoneAt }) => undoneAt ?? version).join(),
    /** The proposals of the table's own method. Those of jobs go to people as tasks. */
    reviewCount: columns.reduce((sum, { reviewCount }) => sum + reviewCount, 0),
    counts: countsFrom((status) => columns.reduce((sum, { counts }) => sum + counts[status], 0)),
    run: summariseRun(run),
  };
});
