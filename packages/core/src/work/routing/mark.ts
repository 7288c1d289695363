import { createHash } from 'node:crypto';
import { z } from 'zod';
import { Prisma, type Run } from '../../generated/client';
import type { Transaction } from '../../platform/services/database';
import { loadEvents } from '../../platform/table/loads';
import type { DueProgram } from './due-programs';
import type { DatasetState } from './find-needs';
import { type LiveJob, picksAsItGoes } from './live-jobs';

export const MARK_FORMAT = 1;

/** Where a pass got to, which it leaves in its run's `input`. With none that it can read, the next looks at everything. */
const markSchema = z.object({
  format: z.literal(MARK_FORMAT),
  /** As `settingOf` and `gatesOf` give them. */
  setting: z.string(),
  gates: z.string(),
  /** By table: the tasks follow the ledger up to this version. */
  versions: z.record(z.string(), z.int()),
  /** To be looked at again, though nothing touches them. */
  taskIds: z.array(z.int()),
  /** The people who had no room. */
  fullIds: z.array(z.string()),
  /** By run, for the jobs that have a budget. */
  spent: z.record(z.string(), z.object({ minutes: z.number(), cost: z.number(), people: z.string() })),
});

export type Mark = z.infer<typeof markSchema>;

/** An attempt that did not end may have dropped tasks without replacing them, so it spoils the mark before it. */
export async function readMark(db: Transaction, { datasetId, attempt }: Run): Promise<Mark | undefined> {
  if (attempt > 1) return undefined;
  const ended = await db.run.findMany({
    where: { datasetId, kind: 'route', state: { in: ['succeeded', 'failed'] } },
    select: { input: true },
  });
  return ended.length === 1 ? markSchema.safeParse(ended[0].input).data : undefined;
}

export const eraseMarks = (tx: Transaction, datasetIds: string[]) =>
  tx.run.updateMany({
    where: { kind: 'route', datasetId: { in: datasetIds } },
    data: { input: Prisma.DbNull },
  });

const digest = (value: unknown) => createHash('sha256').update(JSON.stringify(value)).digest('base64');

function settingOfJob(job: LiveJob) {
  const { id, state, isStanding, mayBeDone, finishedIn = {}, chosenAt, programRuns, picks } = job;
  const isReopened = Object.keys(finishedIn).length > 0;
  // A repairer's answer moves only the cells that waited for it, unless it is taken back or excuses a reopened job.
  const answers = programRuns.filter(
    ({ state, work }) => state === 'failed' || (state === 'succeeded' && (work === 'detect' || isReopened)),
  );
  const drawn = isStanding || picksAsItGoes(job) ? [] : [...picks.values()].map(({ size }) => size);
  return [
    id,
    state,
    mayBeDone,
    Object.entries(finishedIn).sort(),
    chosenAt,
    answers.map((run) => [run.id, run.version]),
    drawn,
  ];
}

/** All that bears on the work in a cell, but for the decisions on its row. While it stays the same, so do the others' tasks. */
export const settingOf = ({ jobs, cancelledJobIds, tables, roster }: DatasetState): string =>
  digest([
    jobs.map(settingOfJob),
    [...cancelledJobIds].sort(),
    tables.map(({ id, loads, layout, columns }) => [
      [id, loadEvents(loads), layout?.version],
      columns.map(({ id, isProtected }) => [id, isProtected]),
    ]),
    roster.map(
      ({ id, roles, groupIds, hourlyCost, capacity, isAway, isSuspended, hiddenColumns, knowledge }) => [
        [id, roles.toSorted(), groupIds.toSorted(), hourlyCost, capacity, isAway, isSuspended, hiddenColumns],
        knowledge.map(({ id, columns }) => [id, columns]),
      ],
    ),
  ]);

/** The same for the programs that hold back work all over their jobs: those yet to detect, and those that await labels. */
export const gatesOf = (due: readonly DueProgram[]): string =>
  digest(
    due
      .filter(({ work, awaitsLabels }) => work === 'detect' || awaitsLabels)
      .map(({ job, table, program, work, awaitsLabels }) => [job.id, table.id, program, work, awaitsLabels]),
  );
