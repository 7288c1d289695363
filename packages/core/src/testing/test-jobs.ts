import { randomUUID } from 'node:crypto';
import type { RowFilter } from '@emend/table/row-filter';
import { FROM_REVIEW } from '../cleaning/factors/programs';
import type { Run } from '../generated/client';
import type { Services } from '../platform/services/services';
import * as useCases from '../use-cases';
import { readAgentInput } from '../work/agents/agent-input';
import { publishAnswer } from '../work/agents/publish-answer';
import type { AgentChoice, JobDefinition } from '../work/jobs/definition';
import { readOpenFindings } from '../work/jobs/forecast';
import { routeWork } from '../work/routing/route-work';
import { OPEN } from '../work/tasks/finish-tasks';
import { claim } from './services';
import { FINDING, importRows, type TestProposal, type TestTable } from './test-table';

export { ANYONE } from '../work/jobs/definition';

/** A table whose admin holds no other role, and so is given no work unasked. `settle` stands in for the queue. */
export async function importForTeam(...[admin, ...rest]: Parameters<typeof importRows>): Promise<TestTable> {
  const table = await importRows({ ...admin, queue: { ...admin.queue, wake() {} } }, ...rest);
  await admin.db.membership.deleteMany({ where: { datasetId: table.datasetId, role: { not: 'admin' } } });
  return table;
}

/** One place of a job: people, by the table in their hands, and programs, by id. */
export const named = (...agents: (TestTable | string)[]): AgentChoice[] =>
  agents.map((agent) =>
    typeof agent === 'string'
      ? { kind: 'program', id: agent }
      : { kind: 'person', id: agent.person.actor.id },
  );

/** Some columns by position, or all of them, in the rows that pass a filter. */
export const cellsOf = ({ tableId, columnIds }: TestTable, columns?: number[], filter: RowFilter = []) => ({
  tableId,
  columnIds: columns?.map((column) => columnIds[column]) ?? columnIds,
  filter,
});

/** On the whole table, and waiting for no labels, unless told. */
export const defineJob = (table: TestTable, definition: Partial<JobDefinition>) => ({
  cells: [cellsOf(table)],
  labelRows: 0,
  ...definition,
});

/** Returns its id. Nothing is routed until `settle`. */
export async function startTestJob(admin: TestTable, definition: Partial<JobDefinition>, name = 'Job') {
  const job = {
    datasetId: admin.datasetId,
    jobId: randomUUID(),
    name,
    definition: defineJob(admin, definition),
  };
  return (await useCases.startJob(admin.person, job)).jobId;
}

/** By program and then by column, what it finds. One with no `after` is only a flag. */
export type TestAnswers = Record<string, (Partial<TestProposal> & { row: number })[][]>;

export async function answerRun(services: Services, run: Run, answers: TestAnswers): Promise<void> {
  const input = await readAgentInput(services, run);
  const answer = input.table.columns.map((_, column) => {
    const flags = (answers[input.program.id]?.[column] ?? []).map((finding) => ({ ...FINDING, ...finding }));
    return {
      flags,
      proposals: flags.flatMap(({ after, ...flag }) => (after === undefined ? [] : { ...flag, after })),
    };
  });
  const passedOn = input.program === FROM_REVIEW && (await readOpenFindings(services, input));
  await publishAnswer(services, run, input, passedOn || answer);
}

const MAX_RUNS = 50;

/** Does what a worker would, until a dataset's jobs are at rest. Without `answers`, programs are kept waiting. */
export async function settle({ person, datasetId }: TestTable, answers?: TestAnswers): Promise<void> {
  const ofPrograms = answers ? [{ jobRun: { job: { datasetId } } }] : [];
  for (let done = 0; done < MAX_RUNS; done++) {
    const queued = await person.db.run.findFirst({
      where: { state: 'queued', OR: [{ kind: 'route', datasetId }, ...ofPrograms] },
      orderBy: { id: 'asc' },
    });
    if (!queued) return;
    const run = await claim(person, queued.id);
    await (run.kind === 'route' ? routeWork(person, run) : answerRun(person, run, answers ?? {}));
  }
  throw new Error('Routing does not come to rest');
}

/** The table's open tasks on cells, whoever has them, by column and row. */
export async function openTasks({ person, tableId, columnIds }: TestTable) {
  const tasks = await person.db.task.findMany({
    where: { tableId, state: OPEN, kind: { not: 'label' } },
    orderBy: [{ columnId: 'asc' }, { row: 'asc' }, { kind: 'asc' }],
    include: { assignee: true },
  });
  return tasks.map((task) => ({
    ...task,
    column: columnIds.indexOf(task.columnId as number),
    holder: task.assignee?.name ?? 'nobody',
  }));
}

/** Those of the person whose hands the table is in. */
export const tasksOf = async (table: TestTable) =>
  (await openTasks(table)).filter(({ assigneeId }) => assigneeId === table.person.actor.id);

/** Settles, and gives a line for each open task: "Sam: repair 1/0,2" is rows 0 and 2 of column 1. */
export async function routed(table: TestTable, answers?: TestAnswers): Promise<string[]> {
  await settle(table, answers);
  return (await openTasks(table)).map(
    ({ holder, kind, column, rows }) => `${holder}: ${kind} ${column}/${rows}`,
  );
}

/** A line for each record: "Sam: repair Sal 1/2" is one right out of two judged. */
export async function scoresOf({ person, datasetId }: TestTable): Promise<string[]> {
  const records = await useCases.listExpertise(person, { datasetId });
  return records.map((r) => `${r.name}: ${r.kind} ${r.columnTitle} ${r.correct}/${r.judged}`).sort();
}
