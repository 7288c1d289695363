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
      const [run] = await tx.jobRun.updateManyAndReturn({
        where: { jobId, state: LIVE },
        data: { state, endedAt },
      });
      if (!run) throw new Refusal('conflict', 'This job has already ended.');
      if (state !== 'cancelled') return;
      await tx.run.updateMany({
        where: { jobRunId: run.id, state: { in: ['queued', 'running'] } },
        data: { state: 'cancelled', finishedAt: endedAt },
      });
      await tx.task.updateMany({
        where: { jobRunId: run.id, state: OPEN },
        data: { state: 'dropped', closedAt: endedAt },
      });
    });
  },
);
