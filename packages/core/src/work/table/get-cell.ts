import { valueAt } from '@emend/table';
import { z } from 'zod';
import { authorise } from '../../access/authorise';
import { readColumnView } from '../../cleaning/findings/column-view';
import { latestCleanRunId } from '../../cleaning/findings/read-findings';
import { markOtherValues, readCellHistory, withoutVerdictsOn } from '../../cleaning/grid/cell-history';
import { readDoubt } from '../../cleaning/labelling/open-doubts';
import type { Task } from '../../generated/client';
import type { CellAddress } from '../../ledger/cells';
import { readColumns, stateAt } from '../../ledger/snapshot/column-snapshot';
import { subjectOf } from '../../ledger/subject';
import { preview } from '../../plain-words';
import type { Transaction } from '../../platform/services/database';
import { checkRow, columnOf } from '../../platform/table/head';
import { defineUseCase, field } from '../../platform/use-case';
import { readComments } from '../comments/read-comments';
import { readCellSteps } from '../steps/cell-steps';
import { OPEN } from '../tasks/finish-tasks';
import { tasksHolding } from '../tasks/holding';

const readOpenTasks = (db: Transaction, { columnId, row }: CellAddress) =>
  db.$queryRaw<(Pick<Task, 'id' | 'kind' | 'assigneeId'> & { holder: string | null })[]>`
    SELECT id, kind::text, "assigneeId", (SELECT name FROM "User" WHERE id = "assigneeId") AS holder
    FROM ${tasksHolding([[columnId, [row]]], OPEN.in)} t ORDER BY id`;

/** All that is known of one cell. */
export const getCell = defineUseCase(
  z.object({
    tableId: field.id,
    ...field.cell,
    /** The run whose findings to show, if not the latest. */
    runId: field.id.optional(),
  }),
  async (context, input) => {
    const { db, actor } = context;
    const { tableId, columnId, row } = input;
    const { table } = await authorise(context, tableId, 'browse');
    checkRow(table, row);
    const column = columnOf(table, columnId);
    const runId = input.runId ?? (await latestCleanRunId(context, table));
    const isSeen = (id: number) => !table.hiddenColumns.some((hidden) => hidden.id === id);
    const [view, snapshots, decisions, comments, tasks] = await Promise.all([
      readColumnView(context, table, runId, columnId),
      readColumns(context, table),
      readCellHistory(db, table, input),
      readComments(db, { columnId: { in: [columnId, ...column.heirOf.filter(isSeen)] }, row }),
      readOpenTasks(db, input),
    ]);
    const state = stateAt(view.snapshot, row);
    const { kind, oldValue, newValues, authors } = subjectOf(view.snapshot, row, state);
    // A second opinion is worth something only if it is blind.
    const isBlind = tasks.some(({ kind, assigneeId }) => kind === 'validate' && assigneeId === actor.id);
    const imported = valueAt(view.snapshot.imported, row);
    const marked = markOtherValues(decisions, imported);
    const history = isBlind ? withoutVerdictsOn(marked, state.value) : marked;

    const among = (entries: readonly { version: number }[]) =>
      history.filter(({ version }) => entries.some((entry) => entry.version === version));
    // A fix that outlived a reload is the very decision that was first made.
    const approval = state.approval ?? state.write;
    const [first] = among(approval && approval.version < table.load.version ? [approval] : []);
    return {
      isPresent: view.snapshot.present[row] === 1,
      carried: first ? { version: first.version, author: first.author, at: first.at } : null,
      columnId,
      row,
      runId,
      history,
      comments,
      steps: await readCellSteps(context, table, input),
      version: table.version,
      columnTitle: column.title,
      isProtected: column.isProtected,
      imported,
      value: state.value,
      status: history.length < decisions.length ? null : view.statusAt(row),
      flag: view.openFlag(row) ?? null,
      proposal: view.methodProposal(row) ?? null,
      doubt: await readDoubt(context, table, input, view),
      note: view.findings.note ?? null,
      /** Of people and of jobs' programs, unlike `flag` and `proposal`, which are the table's own method's. */
      openFlags: among(state.flags),
      openProposals: among(state.proposals),
      hasReported: state.flags.some(({ personId }) => personId === actor.id),
      subject: { kind, oldValue, newValues, isOwnWork: authors.includes(actor.id) },
      isValidated: !isBlind && (state.approval?.isVerdict ?? false),
      isBlind,
      tasks: tasks.map(({ id, kind, holder }) => ({ id, kind, holder })),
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
