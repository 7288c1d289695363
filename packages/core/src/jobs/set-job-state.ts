import { z } from 'zod';
import { Refusal } from '../refusal';
import { changeAndReroute, LIVE } from '../routing/request-routing';
import { OPEN } from '../tasks/finish-tasks';
import { defineUseCase, field } from '../use-case';
import { authoriseJob } from './authorise-job';

/** A paused job's tasks leave the inboxes until it runs again. A cancelled job's go for good; what was done stays. */
export const setJobState = defineUseCase(
  z.object({ jobId: field.id, state: z.enum(['running', 'paused', 'cancelled']) }),
  async (context, { jobId, state }) => {
    const { job } = await authoriseJob(context, jobId, 'manage');
    if (job.isStanding && state === 'cancelled') {
      throw new Refusal('invalid', 'Reports must have somewhere to go, so this job can only be paused.');
    }
    await changeAndReroute(context, { id: job.datasetId }, async (tx) => {
      const endedAt = state === 'cancelled' ? new Date() : null;
      // An undo can reopen an earlier run beside the latest.
      const runs = await tx.jobRun.updateManyAndReturn({
        where: { jobId, state: LIVE },
        data: { state, endedAt },
      });
      if (runs.length === 0) throw new Refusal('conflict', 'This job has already ended.');
      if (state !== 'cancelled') return;
      const jobRunId = { in: runs.map(({ id }) => id) };
      await tx.run.updateMany({
        where: { jobRunId, state: { in: ['queued', 'running'] } },
        data: { state: 'cancelled', finishedAt: endedAt },
      });
      await tx.task.updateMany({
        where: { jobRunId, state: OPEN },
        data: { state: 'dropped', closedAt: endedAt },
      });
    });
  },
);
