import { type Context, useCases } from '@emend/core';
import { field } from '@emend/core/requests';
import { z } from 'zod';
import {
  basedOn,
  column,
  count,
  done,
  endpoint,
  id,
  note,
  nothing,
  person,
  readVersion,
  row,
  withColumn,
  writeOf,
  written,
} from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { cutPage, listOf, paging, rowAfter, rowPaging } from '../paging';
import { subject } from './cells';
import { verdictFields } from './verdicts';

const taskId = field.index;
const kind = z.enum(['repair', 'validate']);
const except = z.array(row).optional().describe('Rows that stay open.');

const task = z
  .object({
    id: taskId,
    kind,
    jobId: id,
    runNumber: count,
    tableId: id,
    column,
    cellCount: count.describe('Several, where it is a pattern.'),
    assignee: person.nullable(),
    reason: z.string().describe('Why it went to that person, or to nobody.'),
    isDone: z.boolean(),
  })
  .meta({ id: 'Task' });

const taskPaging = { kind: kind.optional(), ...paging(taskId) };

async function listTasks(
  context: Context,
  input: z.output<z.ZodObject<typeof taskPaging>> & { jobId?: string },
) {
  const found = await useCases.listTasks(context, { ...input, afterId: input.cursor?.[0] });
  return cutPage({ ...found, items: found.items.map(withColumn) }, input, ({ id }) => [id]);
}

async function writeOfTask(
  context: Context,
  input: { taskId: number; writeId: string; body: { basedOn?: number } },
) {
  const { taskId } = input;
  const { tableId } = await useCases.getTask(context, { taskId, sampleSize: 1 });
  return { ...(await writeOf(context, { ...input, tableId })), taskId };
}

export const tasks: Section = {
  name: 'Tasks',
  description:
    'A job gives people cells to repair or validate. To give a cell’s right value, or to judge it, also takes it off your task.',
  endpoints: [
    endpoint({
      id: 'listTasks',
      route: 'GET /tasks',
      summary: 'List your open tasks',
      description: 'Oldest first, in all datasets.',
      params: taskPaging,
      answer: listOf(task),
      run: listTasks,
    }),
    endpoint({
      id: 'listJobTasks',
      route: 'GET /jobs/{jobId}/tasks',
      summary: 'List a job’s tasks',
      description: 'For managers and admins. Everyone’s, open or done, oldest first.',
      params: { jobId: id, ...taskPaging },
      answer: listOf(task),
      run: listTasks,
    }),
    endpoint({
      id: 'listTaskCells',
      route: 'GET /tasks/{taskId}/cells',
      summary: 'List the cells of your task',
      description: 'Those that are still open, by row.',
      params: { taskId, ...rowPaging },
      answer: listOf(z.object({ row, column, ...subject })).extend({ version: readVersion }),
      async run(context, { taskId, ...page }) {
        const found = await useCases.listTaskCells(context, {
          taskId,
          fromRow: rowAfter(page.cursor),
          limit: page.limit,
        });
        const items = found.items.map((cell) => ({ ...withColumn(cell), newValues: [...cell.newValues] }));
        return { ...found, ...cutPage({ ...found, items }, page, ({ row }) => [row]) };
      },
    }),
    endpoint({
      id: 'reviewTask',
      route: 'POST /tasks/{taskId}/review',
      summary: 'Accept or reject a repair task’s new values',
      description: 'To reject them confirms the old ones.',
      params: { taskId },
      body: json(z.object({ decision: z.enum(['accept', 'reject']), except, basedOn })),
      answer: written,
      async run(context, input) {
        const take = input.body.decision === 'accept' ? 'new' : 'old';
        return useCases.repairPattern(context, {
          ...input.body,
          ...(await writeOfTask(context, input)),
          take,
        });
      },
    }),
    endpoint({
      id: 'judgeTask',
      route: 'POST /tasks/{taskId}/verdict',
      summary: 'Judge all the cells of a validation task',
      params: { taskId },
      body: json(
        z.object({
          ...verdictFields,
          inspected: z
            .array(row)
            .max(2000)
            .describe(
              'The rows that you looked at. Only these score anybody, and a protected column needs all.',
            ),
          except,
          basedOn,
        }),
      ),
      answer: written,
      run: async (context, input) =>
        useCases.judgePattern(context, { ...input.body, ...(await writeOfTask(context, input)) }),
    }),
    endpoint({
      id: 'handBackTask',
      route: 'POST /tasks/{taskId}/hand-back',
      summary: 'Hand a task back',
      description: 'It goes to the next best person, and never to you again.',
      params: { taskId },
      body: json(z.object({ note })),
      answer: nothing,
      run: (context, { taskId, body }) => useCases.handBackTask(context, { taskId, ...body }).then(done),
    }),
  ],
};
