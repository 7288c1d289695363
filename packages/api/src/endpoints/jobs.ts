import { type Context, Refusal, useCases } from '@emend/core';
import { definitionSchema, field } from '@emend/core/requests';
import { rowFilterSchema } from '@emend/table/row-filter';
import { z } from 'zod';
import { column, count, endpoint, id, inDataset, time } from '../fields';
import type { Section } from '../http/endpoint';
import { json } from '../http/read-input';
import { listOf, pageOf, paging } from '../paging';

const inJob = { jobId: id };
const stored = definitionSchema.shape;

const place = z
  .array(stored.detectors.unwrap().element.meta({ id: 'AgentChoice' }))
  .max(200)
  .default([]);

const definition = z.object({
  name: field.name,
  cells: z
    .array(
      z.object({
        tableId: id,
        columns: z.array(column).min(1).optional().describe('By default, all.'),
        where: rowFilterSchema
          .default([])
          .describe('Only the rows that meet every condition when a run starts.'),
      }),
    )
    .min(1)
    .max(50),
  detectors: place.describe('Who finds errors. With none, every cell is suspect.'),
  repairers: place.describe('Who repairs them.'),
  validators: place.describe(
    'Who judges. With none, repairs are applied at once, except in protected columns.',
  ),
  budget: stored.budget.describe('The most people for each kind of task, money and minutes.'),
  strategy: stored.strategy.describe(
    'Whether people have the last word on programs’ repairs, or get only what is left.',
  ),
  sampling: stored.sampling
    .unwrap()
    .omit({ factorId: true })
    .optional()
    .describe('Validators see only this many cells.'),
  labelRows: stored.labelRows.describe(
    'How many rows must be labelled before a program that learns is asked.',
  ),
});

const jobSummary = z
  .object({
    id,
    datasetId: id,
    name: z.string(),
    isStanding: z.boolean().describe('It takes the reports that no other job does, and never ends.'),
    runNumber: count.describe('Of its latest run, which the other fields are about.'),
    state: z.enum(['running', 'paused', 'done', 'cancelled']),
    startedAt: time,
    taskCounts: z.object({ open: count, done: count, uncovered: count.describe('Nobody can take these.') }),
  })
  .meta({ id: 'JobSummary' });

const job = jobSummary
  .extend({
    endedAt: time.nullable(),
    endNote: z.string().nullable().describe('Why Emend itself ended it early.'),
    cellCount: count,
    labelsWanted: z
      .array(z.object({ tableId: id, rowCount: count }))
      .describe('Its programs are waiting for this many more labelled rows.'),
    programs: z.array(
      z.object({
        name: z.string(),
        work: z.enum(['detect', 'repair']),
        state: z.enum(['queued', 'running', 'succeeded', 'failed', 'cancelled']),
        foundCount: count,
        error: z.string().nullable().describe('The job goes on without a program that has failed.'),
      }),
    ),
  })
  .meta({ id: 'Job' });

async function readJob(context: Context, { jobId }: { jobId: string }) {
  const { run, tasks, labelling, programs, ...found } = await useCases.getJob(context, { jobId });
  return {
    ...found,
    ...run,
    runNumber: run.number,
    taskCounts: {
      open: tasks.taskCount - tasks.doneCount,
      done: tasks.doneCount,
      uncovered: tasks.uncovered.reduce((sum, { taskCount }) => sum + taskCount, 0),
    },
    labelsWanted: labelling,
    programs: programs.map((program) => ({ ...program, work: program.work as 'detect' | 'repair' })),
  };
}

const settingState = (state: 'running' | 'paused' | 'cancelled') => ({
  params: inJob,
  answer: job,
  async run(context: Context, { jobId }: { jobId: string }) {
    await useCases.setJobState(context, { jobId, state });
    return readJob(context, { jobId });
  },
});

const agent = z
  .object({
    kind: z.enum(['person', 'group', 'program']),
    id: z.string(),
    name: z.string(),
    does: z.array(z.enum(['detect', 'repair', 'validate'])),
  })
  .meta({ id: 'Agent' });

export const jobs: Section = {
  name: 'Jobs',
  description:
    'A job says which cells to clean, and which people and programs find, repair and validate their errors. Admins run jobs, and managers can read them.',
  endpoints: [
    endpoint({
      id: 'listAgents',
      route: 'GET /datasets/{datasetId}/agents',
      summary: 'List whom a job can name',
      description: 'For admins. People, groups and programs, among which are rules and outside agents.',
      params: { ...inDataset, ...paging(z.string(), z.string()) },
      answer: listOf(agent),
      async run(context, { datasetId, ...page }) {
        const { people, groups, programs } = await useCases.getJobOptions(context, { datasetId });
        const all = [
          ...people.map((person) => ({ ...person, kind: 'person' as const })),
          ...groups.map((group) => ({ ...group, kind: 'group' as const })),
          ...programs.map((program) => ({ ...program, does: [...program.does], kind: 'program' as const })),
        ];
        return pageOf(all, page, ({ kind, id }) => [kind, id]);
      },
    }),
    endpoint({
      id: 'startJob',
      route: 'POST /datasets/{datasetId}/jobs',
      summary: 'Start a job',
      params: inDataset,
      body: json(definition),
      status: 201,
      answer: job,
      async run(context, { datasetId, body: { name, ...body }, writeId: jobId }) {
        const { tables } = await useCases.getDataset(context, { datasetId });
        const cells = body.cells.map(({ tableId, columns, where }, at) => {
          const table = tables.find(({ id }) => id === tableId);
          if (!table) throw new Refusal('notFound', `cells[${at}].tableId: This dataset has no such table.`);
          return { tableId, columnIds: columns ?? table.columns.map(({ id }) => id), filter: where };
        });
        await useCases.startJob(context, { datasetId, jobId, name, definition: { ...body, cells } });
        return readJob(context, { jobId });
      },
    }),
    endpoint({
      id: 'listJobs',
      route: 'GET /datasets/{datasetId}/jobs',
      summary: 'List jobs',
      description: 'By id.',
      params: { ...inDataset, ...paging(id) },
      answer: listOf(jobSummary),
      async run(context, { datasetId, ...page }) {
        const all = (await useCases.listJobs(context, { datasetId })).map((job) => ({
          ...job,
          datasetId,
          runNumber: job.number,
          taskCounts: { open: job.openCount, done: job.doneCount, uncovered: job.uncoveredCount },
        }));
        return pageOf(all, page, ({ id }) => [id]);
      },
    }),
    endpoint({
      id: 'getJob',
      route: 'GET /jobs/{jobId}',
      summary: 'Read a job',
      description: 'It is `done` when nothing is left to do. One with people among its detectors stays open.',
      params: inJob,
      answer: job,
      run: readJob,
    }),
    endpoint({
      id: 'pauseJob',
      route: 'POST /jobs/{jobId}/pause',
      summary: 'Pause a job',
      description: 'Its tasks leave people’s inboxes meanwhile.',
      ...settingState('paused'),
    }),
    endpoint({
      id: 'resumeJob',
      route: 'POST /jobs/{jobId}/resume',
      summary: 'Resume a job',
      ...settingState('running'),
    }),
    endpoint({
      id: 'cancelJob',
      route: 'POST /jobs/{jobId}/cancel',
      summary: 'Cancel a job',
      description: 'Its tasks go for good. What has been done stays.',
      ...settingState('cancelled'),
    }),
    endpoint({
      id: 'rerunJob',
      route: 'POST /jobs/{jobId}/rerun',
      summary: 'Run an ended job again',
      description:
        'On the cells that its conditions choose now. What has been settled is not asked for again.',
      params: inJob,
      answer: job,
      run: (context, { jobId }) =>
        useCases.rerunJob(context, { jobId }).then(() => readJob(context, { jobId })),
    }),
  ],
};
