import { randomUUID } from 'node:crypto';
import { type AgentChoice, type JobDefinition, useCases } from '@emend/core';
import type { Person } from './people';
import { settle } from './settle';
import type { Stage } from './stage';
import type { Cell, DemoTable } from './tables';

export const ANYONE: AgentChoice = { kind: 'anyone' };
export const named = ({ actor }: Person): AgentChoice => ({ kind: 'person', id: actor.id });
export const program = (id: string): AgentChoice => ({ kind: 'program', id });

export async function group({ ada }: Stage, name: string): Promise<AgentChoice> {
  return { kind: 'group', id: (await ada.db.group.findUniqueOrThrow({ where: { name } })).id };
}

/** What a page sends with a change, having just looked at the table. */
export async function writeTo({ db }: Person, tableId: string) {
  const { version } = await db.table.findUniqueOrThrow({ where: { id: tableId } });
  return { tableId, basedOn: version, idempotencyKey: randomUUID() };
}

/** Returns once the job's programs have answered and its tasks are given out. */
export async function startJob(
  { ada, datasetId }: Stage,
  name: string,
  definition: Pick<JobDefinition, 'cells'> & Partial<JobDefinition>,
): Promise<string> {
  const { jobId } = await useCases.startJob(ada, { datasetId, jobId: randomUUID(), name, definition });
  await settle(ada);
  return jobId;
}

export async function report(person: Person, { tableId, columnId, row }: Cell, note?: string) {
  await useCases.reportCell(person, { ...(await writeTo(person, tableId)), columnId, row, note });
}

export async function repair(person: Person, { tableId, columnId, row, truth }: Cell, value = truth) {
  await useCases.setCell(person, { ...(await writeTo(person, tableId)), columnId, row, value });
}

/** A true verdict. Only a repair that is being sent back needs an objection. */
export async function judge(person: Person, cell: Cell, objection?: string) {
  await useCases.judgeCells(person, {
    ...(await writeTo(person, cell.tableId)),
    row: cell.row,
    columnIds: [cell.columnId],
    note: objection,
    isOldWrong: cell.imported !== cell.truth,
    isNewRight: objection === undefined,
  });
}

export async function label(person: Person, table: DemoTable, row: number) {
  const seen = await useCases.getTable(person, { tableId: table.id });
  const cells = seen.columns
    .map(({ id }) => table.cell(id, row))
    .map(({ imported, truth }) =>
      imported === truth ? ({ kind: 'right' } as const) : ({ kind: 'corrected', value: truth } as const),
    );
  await useCases.labelRow(person, { ...(await writeTo(person, table.id)), row, cells });
}

/** The person's next task of a kind in a job, or null. */
export async function takeTask(
  person: Person,
  which: { kind: 'repair' | 'validate'; jobId?: string; columnId?: number },
) {
  const claim = await useCases.claimTask(person, which);
  return claim && useCases.getTask(person, { taskId: claim.taskId });
}

/** The validators go through all their tasks, a cell at a time, until there are no more. They are right unless they are careless. */
export async function judgeAll(
  table: DemoTable,
  validators: readonly Person[],
  isCareless = (_person: Person, _turn: number) => false,
): Promise<void> {
  for (let turn = 0, before = -1; turn > before; await settle(validators[0])) {
    before = turn;
    for (const person of validators) {
      const next = () => takeTask(person, { kind: 'validate' });
      for (let task = await next(); task; task = await next()) {
        const { tableId, columnId, row, truth } = table.cell(task.columnId, task.row);
        const { subject } = await useCases.getCell(person, { tableId, columnId, row });
        const { oldValue, newValues } = subject;
        // The task is from a routing pass that their last verdict overtook. The next pass takes it away.
        if (subject.isOwnWork) break;
        const chosen = isCareless(person, turn++) ? newValues[0] : newValues.find((value) => value === truth);
        await useCases.judgeCells(person, {
          ...(await writeTo(person, tableId)),
          row,
          columnIds: [columnId],
          chosen,
          isOldWrong: chosen !== undefined || oldValue !== truth,
          isNewRight: chosen !== undefined,
          note:
            chosen === undefined && oldValue !== truth ? 'This is not what the order form says.' : undefined,
        });
      }
    }
  }
}
