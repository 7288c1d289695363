import { z } from 'zod';
import { Refusal } from '../../platform/refusal';
import { changeAndReroute, LIVE } from '../../platform/runs/request-routing';
import { defineUseCase, field } from '../../platform/use-case';
import { authoriseJob } from './authorise-job';
import { cancelJobRuns } from './cancel-runs';

/** A paused job's tasks leave the inboxes until it runs again. A cancelled job's go for good; what was done stays. */
export const setJobState = defineUseCase(
  z.object({ jobId: field.id, state: z.enum(['running', 'paused', 'cancelled']) }),
  async (context, { jobId, state }) => {
    const { job } = await authoriseJob(context, jobId, 'manage');
    if (job.isStanding && state === 'cancelled') {
      throw new Refusal('invalid', 'Reports must have somewhere to go, so this job can only be paused.');
    }
    await changeAndReroute(context, { id: job.datasetId }, async (tx) => {
      // An undo can reopen an earlier run beside the latest.
      const runs = await tx.jobRun.updateManyAndReturn({
        where: { jobId, state: LIVE },
        data: { state },
      });
      if (runs.length === 0) throw new Refusal('conflict', 'This job has already ended.');
      if (state === 'cancelled')
        await cancelJobRuns(
          tx,
          runs.map(({ id }) => id),
        );
    });
  },
);
