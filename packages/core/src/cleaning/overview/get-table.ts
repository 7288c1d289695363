import { z } from 'zod';
import { authorise } from '../../access/authorise';
import type { Changeset, Run } from '../../generated/client';
import { datasetGone } from '../../platform/refusal';
import { summariseRun } from '../../platform/runs/run-summary';
import { hasLiveWorker } from '../../platform/services/health';
import type { Services } from '../../platform/services/services';
import type { TableHead } from '../../platform/table/head';
import { loadEvents } from '../../platform/table/loads';
import { defineUseCase, field } from '../../platform/use-case';
import { CELL_STATUSES, type CellStatus } from '../findings/column-view';
import { latestCleanRunId } from '../findings/read-findings';
import { liveLabels } from '../labelling/read-labels';
import { readSummaries } from './read-summaries';

type StatusCounts = Record<CellStatus, number>;

const countsFrom = (count: (status: CellStatus) => number) =>
  Object.fromEntries(CELL_STATUSES.map((status) => [status, count(status)])) as StatusCounts;

async function describeColumns(services: Services, table: TableHead, runId: string | null) {
  const summaries = await readSummaries(services, table, runId);
  return table.columns.map(({ id, title, isProtected, settings }, position) => {
    const { rows, proposals, sureCount, note } = summaries[position];
    return {
      id,
      title,
      isProtected,
      settings,
      reviewCount: proposals.rows.length,
      sureCount,
      counts: countsFrom((status) => rows[status].length),
      note: note ?? null,
    };
  });
}

const RECENT_CHANGESETS = 200;
const RECENT_MS = 60_000;

/** More people than this, writing to a table within a minute, are a crowd. */
const FEW_WRITERS = 6;
const CHANGESETS_PER_PROFILE = 100;

type LastWrite = Pick<Changeset, 'authorId' | 'version' | 'createdAt'> & { columnId: number | null };

function readActivity({ db, cache }: Services, { id: tableId, version }: TableHead) {
  return cache.load(`activity/${tableId}/${version}`, async () => {
    const labelCount = await db.changeset.count({ where: { tableId, ...liveLabels(version) } });
    const writers = await db.$queryRaw<LastWrite[]>`
      SELECT *, (SELECT "columnId" FROM "Decision" WHERE "tableId" = ${tableId}::uuid AND version = c.version LIMIT 1)
      FROM (
        SELECT DISTINCT ON ("authorId") "authorId", version, "createdAt" FROM "Changeset"
        WHERE "tableId" = ${tableId}::uuid AND version > ${version - RECENT_CHANGESETS}
        ORDER BY "authorId", version DESC) c`;
    return { value: { labelCount, writers }, bytes: 200 * (1 + writers.length) };
  });
}

/**
 * When a page should ask again. Whoever set off a run follows it closely. Every page reads afresh whatever anybody
 * changes, so a crowd looks less often, or the work would grow with the square of its size.
 */
const pollMs = (isAwaited: boolean, writerCount: number) =>
  writerCount > FEW_WRITERS ? Math.min(10_000, 500 * writerCount) : isAwaited ? 400 : 3000;

/** Where the work on a table stands. Pages poll this, and reload the rest when `version` or `runId` moves. */
export const getTable = defineUseCase(z.object({ tableId: field.id }), async (context, { tableId }) => {
  const { db } = context;
  const { table, can } = await authorise(context, tableId, 'browse');
  const latest = await db.run.findMany({
    where: { tableId, kind: 'clean' },
    orderBy: { createdAt: 'desc' },
    take: 2,
  });
  const run = latest.find(({ state }) => state === 'running') ?? latest[0];
  if (!run) throw datasetGone();
  const runId = await latestCleanRunId(context, table);
  const [columns, { labelCount, writers }, hasWorker, dataset] = await Promise.all([
    describeColumns(context, table, runId),
    readActivity(context, table),
    hasLiveWorker(context),
    db.dataset.findUnique({ where: { id: table.datasetId }, select: { id: true, name: true } }),
  ]);
  if (!dataset) throw datasetGone();
  const { id, name, method, version, rowCount } = table;
  const recent = writers.filter(({ createdAt }) => Date.now() - Number(createdAt) < RECENT_MS);
  const own = recent.find(({ authorId }) => authorId === context.actor.id);
  // A run is not over until its findings are the ones shown.
  const isActive = (asked: Run) =>
    summariseRun(asked).isActive ||
    (asked === latest[0] &&
      asked.state === 'succeeded' &&
      asked.id !== runId &&
      (asked.version ?? 0) >= table.loadedAt);
  const isAwaited = latest.some((asked) => isActive(asked) && asked.requesterId === context.actor.id);
  return {
    id,
    name,
    method,
    version,
    rowCount,
    columns,
    labelCount,
    runId,
    hasWorker,
    dataset,
    can,
    /** Changes when a file is loaded or a step is made, or that is undone. */
    loadStamp: [...loadEvents(table.loads), table.layout?.version].join(),
    reviewCount: columns.reduce((sum, { reviewCount }) => sum + reviewCount, 0),
    sureCount: columns.reduce((sum, { sureCount }) => sum + sureCount, 0),
    counts: countsFrom((status) => columns.reduce((sum, { counts }) => sum + counts[status], 0)),
    run: { ...summariseRun(run), isActive: isActive(run) },
    pollMs: pollMs(isAwaited, recent.length),
    /** The actor's last, if it was a moment ago. */
    ownWrite: own ? { version: own.version, columnId: own.columnId } : null,
    /** Changes when the columns' small charts should be read again. In a crowd, not for each of the others' edits. */
    profileStamp:
      recent.length > FEW_WRITERS
        ? `${table.loadedAt}/${own?.version}/${Math.floor(version / CHANGESETS_PER_PROFILE)}`
        : `${version}`,
  };
});
