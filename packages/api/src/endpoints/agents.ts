import {
  agentGate,
  answerTask,
  claimNextTask,
  failTask,
  failureSchema,
  findTask,
  flagSchema,
  LIMITS,
  proposalSchema,
  readTaskCells,
} from '@emend/core/requests';
import { z } from 'zod';
import { endpointsBehind } from '../http/endpoint';
import { uncheckedJson } from '../http/read-input';

const endpoint = endpointsBehind(agentGate);

const taskId = z.string().describe('The `id` that the claim gave.');

/** The task checks it, item by item, as only that knows whether flags or proposals are due. */
const checkedByTask = (schema: z.ZodType) => uncheckedJson(schema, LIMITS.bodyBytes);

export const agentEndpoints = [
  endpoint({
    id: 'claimAgentTask',
    route: 'POST /agent/claim',
    summary: 'Take the next task',
    description: 'Asking again gives the same task, until it ends.',
    answer: z.object({
      task: z
        .object({
          id: z.uuid(),
          work: z.enum(['detect', 'repair']),
          table: z.string().describe('Its name.'),
          columns: z.array(z.object({ id: z.int(), name: z.string() })),
          cellCount: z.int().describe('The cells that are asked about.'),
          areFlagged: z.boolean().describe('Those cells were flagged, as the job has detectors.'),
          isValidated: z.boolean().describe('The job applies no proposal without a validator’s verdict.'),
          deadline: z.iso.datetime(),
        })
        .nullable()
        .describe('Null when nothing is waiting.'),
    }),
    run: ({ services, agent }) => claimNextTask(services, agent),
  }),
  endpoint({
    id: 'listAgentTaskCells',
    route: 'GET /agent/tasks/{taskId}/cells',
    summary: 'Read a task’s cells',
    description: 'In row order, as they were at the claim. A row is never split between pages.',
    params: {
      taskId,
      cursor: z
        .string()
        .regex(/^\d{1,10}$/, 'This must be the nextCursor of an earlier page.')
        .optional()
        .describe('The `nextCursor` of the page before.'),
      all: z.boolean().default(false).describe('The job’s other cells too. Repeat it with every cursor.'),
    },
    answer: z.object({
      items: z.array(z.object({ row: z.int(), column: z.int(), value: z.string(), asked: z.boolean() })),
      nextCursor: z.string().nullable(),
    }),
    run: async ({ services, agent }, { taskId, cursor, all }) =>
      readTaskCells(services, await findTask(services, agent, taskId), Number(cursor ?? 0), all),
  }),
  endpoint({
    id: 'answerAgentTask',
    route: 'POST /agent/tasks/{taskId}/answer',
    summary: 'Answer a task',
    description: 'All its findings at once: `flags` for a task to detect, and `proposals` for one to repair.',
    params: { taskId },
    body: checkedByTask(
      z.union([
        z.object({ flags: z.array(flagSchema).max(LIMITS.findings) }),
        z.object({ proposals: z.array(proposalSchema).max(LIMITS.findings) }),
      ]),
    ),
    answer: z.object({
      recorded: z.int().describe('Leaves out cells that people have settled, and values that they rejected.'),
    }),
    run: async ({ services, agent }, { taskId, body }) =>
      answerTask(services, await findTask(services, agent, taskId), body.json, body.digest),
  }),
  endpoint({
    id: 'failAgentTask',
    route: 'POST /agent/tasks/{taskId}/failure',
    summary: 'Give up a task',
    description: 'The job goes on without the agent, and its page shows the message.',
    params: { taskId },
    body: checkedByTask(failureSchema),
    answer: z.object({}),
    run: async ({ services, agent }, { taskId, body }) =>
      failTask(services, await findTask(services, agent, taskId), body.json),
  }),
];
