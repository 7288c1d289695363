import { groupBy } from '@emend/table';
import type { Transaction } from '../../platform/services/database';
import { tasksHolding } from '../tasks/holding';
import { CellMap, CellSet } from './cell-map';
import type { Draft } from './draft-tasks';
import type { DatasetState, Need } from './find-needs';
import type { LiveJob } from './live-jobs';

/** A task that was dropped while somebody had it. */
interface Former {
  readonly kind: string;
  readonly columnId: number;
  readonly rows: number[];
  readonly jobRunId: string;
  readonly assigneeId: string;
  readonly reason: string;
  /** The version of the changeset that the table's newest undo took back, if the task was open when that was made. */
  readonly openAt: number | null;
}

/** Those of this work, by cell, the likeliest to be wanted back last. */
async function readFormers(
  db: Transaction,
  { jobs, tables }: DatasetState,
  work: readonly (readonly Need[])[],
) {
  const formers = new CellMap<Former[]>();
  const cells = new CellSet();
  for (const [{ column, row }] of work) cells.set(column.id, row, true);
  const asked = [...cells.byColumn.keys()].map((id) => [id, cells.rowsIn(id)] as const);
  if (asked.length === 0) return formers;
  const dropped = await db.$queryRaw<Former[]>`
    WITH undone AS MATERIALIZED (
      SELECT c."tableId", version, (
        -- A label first undoes the one that it replaces, under its own key.
        SELECT min("createdAt") FROM "Changeset" WHERE "tableId" = c."tableId" AND version IN (c.version - 1, c.version)
          AND "idempotencyKey" IN (c."idempotencyKey", c."idempotencyKey" || '/' || version)) AS "createdAt"
      FROM unnest(${tables.map(({ id }) => id)}::uuid[]) AS own (id)
      JOIN "Changeset" c ON c."tableId" = own.id AND version = (
        SELECT undoes FROM "Changeset" WHERE "tableId" = own.id AND undoes IS NOT NULL ORDER BY version DESC LIMIT 1))
    SELECT kind::text, "columnId", rows, "jobRunId"::text, "assigneeId", reason, (
      SELECT version FROM undone u WHERE u."tableId" = t."tableId"
        AND (version = ANY ("answeredIn") OR u."createdAt" BETWEEN t."createdAt" AND "closedAt")) AS "openAt"
    FROM ${tasksHolding(asked, ['dropped'])} t
    WHERE "jobRunId" = ANY (${jobs.map(({ id }) => id)}::uuid[]) AND "assigneeId" IS NOT NULL AND NOT "isByHand"
    ORDER BY "openAt" NULLS FIRST, t.id`;
  for (const task of dropped)
    for (const row of task.rows)
      formers.set(task.columnId, row, [...(formers.get(task.columnId, row) ?? []), task]);
  return formers;
}

/** Nobody has worked on the cell since the change that was undone, so the task can be just as it was. */
const isAsItWas = ({ openAt }: Former, { state }: Need) =>
  openAt !== null && !state.history.some(({ personId, version }) => personId && version > openAt);

/** Which of the jobs that want a piece of work gets it: the one that had it, or else the first that is running. */
function choose(wanting: readonly Need[], formers: readonly Former[]): { need?: Need; former?: Former } {
  const running = wanting.filter(({ job }) => job.state === 'running');
  const open = running.length > 0 ? running : wanting;
  for (const former of formers.toReversed()) {
    const need = open.find(({ job, step }) => job.id === former.jobRunId && step === former.kind);
    if (need) return { need, former };
  }
  return { need: running[0] };
}

/**
 * Drafts each job's new tasks, given for each piece of work the needs of the jobs that want it. Work that an undo
 * brings back goes to the job and the person that had it, if they can still take it.
 */
export async function draftWithFormerHolders(
  db: Transaction,
  dataset: DatasetState,
  work: readonly (readonly Need[])[],
  draftTasks: (needs: readonly Need[]) => Draft[],
): Promise<(job: LiveJob) => Draft[]> {
  const formers = await readFormers(db, dataset, work);
  const chosen = work
    .map((wanting) => choose(wanting, formers.get(wanting[0].column.id, wanting[0].row) ?? []))
    .filter((one): one is { need: Need; former?: Former } => one.need !== undefined);
  const draftsOf = (own: typeof chosen) =>
    [...groupBy(own, ({ former }) => former?.assigneeId).values()].flatMap((alike) => {
      const drafts = draftTasks(alike.map(({ need }) => need));
      if (!alike[0].former) return drafts;
      const byCell = new Map(
        alike.map((one) => [`${one.need.step}/${one.need.column.id}/${one.need.row}`, one]),
      );
      return drafts.map((draft) => {
        const { need, former } = byCell.get(`${draft.kind}/${draft.column}/${draft.rows[0]}`) ?? alike[0];
        if (!former) return draft;
        // It may have been sent back to somebody else since, or they may have taken a side on the cell.
        const isOvertaken = draft.returnTo || draft.involved?.includes(former.assigneeId);
        if (isOvertaken && !isAsItWas(former, need)) return draft;
        return { ...draft, returnTo: former.assigneeId, formerReason: former.reason };
      });
    });
  const byJob = new Map(
    [...groupBy(chosen, ({ need }) => need.job)].map(([job, own]) => [job, draftsOf(own)]),
  );
  return (job) => byJob.get(job) ?? [];
}
