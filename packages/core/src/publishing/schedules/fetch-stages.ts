import type { Run } from '../../generated/client';
import { ACTIVE, isActive } from '../../platform/runs/active';
import { changeAndReroute } from '../../platform/runs/request-routing';
import { refreshTable } from '../../tables/connections/refresh-table';
import { comparisonSchema } from '../../tables/reload/comparison';
import { readRepeatableJobs, repeatJob } from '../../work/reload/load-jobs';
import { isUnchanged, pastLimits } from './limits';
import type { Change, Stage, Turn } from './ticks';

const AGAIN: Change = { state: 'due', runId: null };

const runOf = ({ context, tick }: Turn) =>
  tick.runId === null ? null : context.db.run.findUnique({ where: { id: tick.runId } });

/** A tick gives way to somebody who is loading a file. */
const isTableBusy = async ({ context, table }: Turn) =>
  (await context.db.run.count({ where: { tableId: table.id, kind: 'import', state: ACTIVE } })) > 0;

export const startReading: Stage = async (turn) => {
  if (await isTableBusy(turn)) return;
  const { runId } = await refreshTable(turn.context, { tableId: turn.table.id, isTrial: true });
  return { state: 'reading', runId, note: null };
};

/** Row order and blank keys can each make one of the two tests miss. */
async function isSameExtract({ context: { db }, table }: Turn, { uploadId }: Run): Promise<boolean> {
  const { sha256 } = await db.upload.findUniqueOrThrow({ where: { id: uploadId as string } });
  const where = { tableId: table.id, version: table.load.version, upload: { sha256 } };
  return (await db.import.count({ where })) > 0;
}

async function afterCancelling({ context, table }: Turn, { id }: Run): Promise<Change> {
  const later = await context.db.run.count({ where: { tableId: table.id, kind: 'import', id: { gt: id } } });
  return later > 0 ? AGAIN : { state: 'dropped', note: 'Its run was cancelled.' };
}

export const judgeExtract: Stage = async (turn) => {
  const { table, settings } = turn;
  const run = await runOf(turn);
  if (!run) return AGAIN;
  if (isActive(run)) return;
  if (run.state === 'cancelled') return afterCancelling(turn, run);
  if (run.state === 'failed') {
    // What was read but does not fit, as when the recipe needs a column that has gone, has changed too much.
    const heldFor = run.sourceError === null ? 'changed' : run.sourceError === 'empty' ? 'empty' : 'down';
    return { state: 'held', heldFor, note: run.error };
  }
  if (table.loadedAt > (run.version as number)) return AGAIN;
  const comparison = comparisonSchema.parse(run.comparison);
  if (isUnchanged(comparison) || (await isSameExtract(turn, run))) return { state: 'unchanged', runId: null };
  const reasons = pastLimits(comparison, table.columns.length, settings);
  if (reasons.length > 0) return { state: 'held', heldFor: 'changed', note: reasons.join(' '), comparison };
  return { state: 'loading', comparison };
};

/** One that is under way gains the new cells by itself. */
async function startChosenJob({ context, table, settings }: Turn, loadedAt: Date): Promise<void> {
  const job = (await readRepeatableJobs(context.db, table.id)).find(({ id }) => id === settings.jobId);
  if (!job?.last.endedAt || job.last.startedAt >= loadedAt) return;
  await changeAndReroute(context, { id: table.datasetId }, (tx) => repeatJob(tx, job.last, context.actor.id));
}

export const loadExtract: Stage = async (turn) => {
  const { context, table, settings } = turn;
  const trial = await runOf(turn);
  if (!trial) return AGAIN;
  const tableId = table.id;
  const load = await context.db.run.findFirst({
    where: { tableId, uploadId: trial.uploadId, id: { not: trial.id } },
    orderBy: { id: 'desc' },
  });
  if (!load) {
    // The comparison no longer holds, and the extract may be older than the table.
    if (table.loadedAt > (trial.version as number)) return AGAIN;
    if (!(await isTableBusy(turn)))
      await refreshTable(context, { tableId, trialId: trial.id, repeatsJobs: false });
    return;
  }
  if (isActive(load)) return;
  if (load.state === 'cancelled') return { state: 'dropped', note: 'Its run was cancelled.' };
  if (load.state === 'failed') return { state: 'failed', note: load.error };
  const { version, createdAt } = await context.db.changeset.findFirstOrThrow({
    where: { tableId, kind: 'import', idempotencyKey: load.id },
  });
  await startChosenJob(turn, createdAt);
  return { state: settings.publish ? 'waiting' : 'done', version, runId: null };
};
