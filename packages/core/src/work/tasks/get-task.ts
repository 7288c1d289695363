import { sampleIndexes, seededRandom, textsOf } from '@emend/table';
import { z } from 'zod';
import { mayQuoteHidden } from '../../access/withheld';
import { frequenciesOf } from '../../cleaning/labelling/row-context';
import type { JobState, Task } from '../../generated/client';
import { type ColumnSnapshot, readColumn, readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { preview } from '../../plain-words';
import type { TableHead } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readComments } from '../comments/read-comments';
import { myTasks } from './my-tasks';
import { authoriseOwnTask } from './own-task';

/** The same for a task every time, and a larger sample begins with the smaller. */
const sampleOf = (rows: readonly number[], size: number, taskId: number): number[] =>
  sampleIndexes(rows.length, size, seededRandom(taskId)).map((index) => rows[index]);

function describePattern(table: TableHead, snapshot: ColumnSnapshot, row: number): string | null {
  const state = stateAt(snapshot, row);
  const since = (state.proposals[0] ?? state.write)?.repairVersion ?? 0;
  return mayQuoteHidden(table, since) ? null : subjectOf(snapshot, row, state).pattern;
}

function whyClosed({ state }: Task, jobState: JobState): string | null {
  if (state === 'done') return 'You have already answered this task.';
  if (jobState === 'paused' || jobState === 'cancelled') return `This task’s job has been ${jobState}.`;
  return state === 'dropped' ? 'Somebody else has answered this, or it is no longer needed.' : null;
}

/** One of the actor's tasks. A pattern comes with a random sample of its cells. */
export const getTask = defineUseCase(
  z.object({ taskId: field.index, sampleSize: z.int().min(1).max(2000).default(10) }),
  async (context, { taskId, sampleSize }) => {
    const { db } = context;
    const { task, table, column } = await authoriseOwnTask(context, taskId);
    const { kind, row, reason } = task;
    const [snapshot, snapshots, { job, state: jobState }, inRow, comments] = await Promise.all([
      readColumn(context, table, column.id),
      readColumns(context, table),
      db.jobRun.findUniqueOrThrow({ where: { id: task.jobRunId as string }, include: { job: true } }),
      db.task.findMany({
        where: {
          AND: [
            await myTasks(context, kind),
            { columnId: { in: table.columns.map(({ id }) => id) }, row, rows: { equals: [row] } },
          ],
        },
      }),
      readComments(db, { taskId }),
    ]);
    const isOnlyACheck = (position: number) => {
      const state = stateAt(snapshots[position], row);
      return (
        subjectOf(snapshots[position], row, state).kind === 'value' &&
        state.history.every(({ kind }) => kind !== 'flagged')
      );
    };
    const { counts, common } = frequenciesOf(snapshot);
    return {
      id: taskId,
      kind,
      row,
      reason,
      comments,
      whyClosed: whyClosed(task, jobState),
      tableId: table.id,
      tableName: table.name,
      jobName: job.name,
      version: table.version,
      columnId: column.id,
      columnTitle: column.title,
      cellCount: task.rows.length,
      /** It rested on a value that a validator has since found wrong. */
      isReopened:
        job.isStanding &&
        kind === 'validate' &&
        (await db.pick.count({ where: { jobRunId: job.id, columnId: column.id, row } })) > 0,
      pattern: describePattern(table, snapshot, row),
      sample: sampleOf(task.rows, sampleSize, taskId).map((member) => {
        const { oldValue, newValues } = subjectOf(snapshot, member, stateAt(snapshot, member));
        return { row: member, before: preview(oldValue), after: preview(newValues[0] ?? oldValue) };
      }),
      common: common.map((code) => ({ value: textsOf(snapshot.current).at(code), count: counts[code] })),
      /** The columns of this row in which the actor has only to confirm the value, which one key can do for all. */
      checkedColumnIds: table.columns.flatMap(({ id }, position) =>
        kind === 'validate' && inRow.some(({ columnId }) => columnId === id) && isOnlyACheck(position)
          ? id
          : [],
      ),
    };
  },
);
