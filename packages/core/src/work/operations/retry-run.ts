import { z } from 'zod';
import { authoriseAdmin } from '../../access/authorise';
import { findDuplicates } from '../../cleaning/duplicates/find-duplicates';
import { startRun } from '../../cleaning/runs/start-run';
import type { Run, RunKind } from '../../generated/client';
import { Refusal } from '../../platform/refusal';
import { AWAITED_KINDS } from '../../platform/runs/heavy-work';
import { changeAndReroute, LIVE } from '../../platform/runs/request-routing';
import type { Database } from '../../platform/services/database';
import { defineUseCase, field, type SignedInContext } from '../../platform/use-case';
import { importFromConnection } from '../../tables/connections/import-from-connection';
import { refreshTable } from '../../tables/connections/refresh-table';
import { startReload } from '../../tables/reload/start-reload';
import { importInputSchema, startImport } from '../../tables/uploads/start-import';
import { rerunJob } from '../jobs/start-job';

/** Whether a failed run's work is still wanted, and nothing has taken it up since. */
export async function isRetryable(db: Database, run: Run): Promise<boolean> {
  const { id, kind, tableId, datasetId, uploadId, jobRunId, program, work } = run;
  // A column's failure is its parent's, and nobody waits for a request's answer any more.
  // A write-back is tried again where its changes are shown.
  if (run.state !== 'failed' || kind === 'column' || kind === 'send' || AWAITED_KINDS.includes(kind))
    return false;
  if (jobRunId) {
    const newest = await db.jobRun.findFirst({
      where: { job: { runs: { some: { id: jobRunId } } } },
      orderBy: { number: 'desc' },
    });
    if (newest?.id !== jobRunId || newest.state === 'cancelled') return false;
  }
  // Any later file counts against a reload, which would otherwise put an older file over it.
  const same = tableId ? { tableId, jobRunId, program, work } : uploadId ? { uploadId } : { datasetId };
  return (await db.run.count({ where: { kind, ...same, id: { gt: id } } })) === 0;
}

type Retry = (context: SignedInContext, run: Run) => Promise<unknown>;

/** The file stays its uploader's, so it goes in under their name, and only if they may still load it. */
const importAgain: Retry = async (context, { requesterId, uploadId, tableId, datasetId, input }) => {
  const { id, name, isAdmin, deactivatedAt } = await context.db.user.findUniqueOrThrow({
    where: { id: requesterId },
  });
  if (deactivatedAt) throw new Refusal('conflict', `${name} uploaded this file, and has been deactivated.`);
  const uploader = { ...context, actor: { id, name, isAdmin } };
  const { reload, from, refresh, ...file } = {
    ...importInputSchema.parse(input),
    uploadId: uploadId as string,
  };
  if (refresh) return refreshTable(uploader, { ...refresh, tableId: tableId as string });
  if (from) return importFromConnection(uploader, { ...file, ...from, datasetId: datasetId ?? undefined });
  const started = reload
    ? startReload(uploader, { ...file, tableId: tableId as string, reload })
    : startImport(uploader, { ...file, datasetId: datasetId ?? undefined });
  await started.catch((error) => {
    if (!(error instanceof Refusal) || error.code === 'conflict') throw error;
    throw new Refusal('conflict', `${name} uploaded this file, and can no longer load it.`);
  });
};

const askProgramAgain: Retry = async (context, { id, jobRunId }) => {
  const { job } = await context.db.jobRun.findUniqueOrThrow({
    where: { id: jobRunId as string },
    select: { job: true },
  });
  // Routing takes a failure for the program's answer at the run's version, and asks again if it has none.
  const { count } = await changeAndReroute(context, { id: job.datasetId }, (tx) =>
    tx.run.updateMany({ where: { id, jobRun: { state: LIVE } }, data: { version: null } }),
  );
  if (count === 0) await rerunJob(context, { jobId: job.id });
};

const learnAgain: Retry = (context, { tableId }) => startRun(context, { tableId: tableId as string });

const RETRIES: Record<Exclude<RunKind, 'column' | 'request' | 'download' | 'send'>, Retry> = {
  import: importAgain,
  sample: learnAgain,
  clean: learnAgain,
  dedupe: (context, { tableId }) => findDuplicates(context, { tableId: tableId as string }),
  agent: askProgramAgain,
  outside: askProgramAgain,
  route: (context, { datasetId }) => changeAndReroute(context, { id: datasetId as string }, async () => {}),
};

/** Asks for a failed run's work again, on the data as it now stands. The failure stays on record. */
export const retryRun = defineUseCase(z.object({ runId: field.id }), async (context, { runId }) => {
  authoriseAdmin(context, 'retry a run');
  const run = await context.db.run.findUnique({ where: { id: runId } });
  if (!run) throw new Refusal('notFound', 'There is no such run.');
  if (!(await isRetryable(context.db, run))) {
    throw new Refusal(
      'conflict',
      'Only a run that failed can be retried, and only until another replaces it.',
    );
  }
  await RETRIES[run.kind as keyof typeof RETRIES](context, run);
});
