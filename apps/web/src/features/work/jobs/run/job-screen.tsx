'use client';

import { useQuery } from '@tanstack/react-query';
import { parseAsInteger, useQueryState } from 'nuqs';
import { useState } from 'react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { describeCombination } from '@/features/work/jobs/combination';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { isRefusal } from '@/ui/failures';
import { Page, Placeholder } from '@/ui/page';
import { Failure, Pending } from '@/ui/states';
import { isLive, type Job } from './job';
import { JobActions } from './job-actions';
import { JobPeople, Uncovered } from './job-people';
import { JobPrograms } from './job-programs';
import { JobRuns } from './job-runs';
import { JobStatus } from './job-status';
import { JobSummary } from './job-summary';
import { JobTasks } from './job-tasks';
import { ReassignDialog, type Reassignment } from './reassign-dialog';

const POLL_MS = { working: 700, idle: 3000 };

const isWorking = (job?: Job) => job?.isRouting || job?.programs.some(({ isActive }) => isActive);

function whyNoTasks(job: Job): string {
  if (!isLive(job)) return 'This run has no tasks for people.';
  if (job.otherHolders.length > 0) return 'No tasks of its own, while another job has its cells.';
  if (job.takesReports) return 'No tasks yet. They appear here as people report cells.';
  return 'No tasks yet. They appear here as the job finds work for people.';
}

function JobWork({ job }: { job: Job }) {
  const [reassignment, onReassign] = useState<Reassignment>();
  const { people, uncovered } = job.tasks;
  return (
    <>
      {uncovered.length > 0 && <Uncovered {...{ job, onReassign }} />}
      {job.programs.length > 0 && <JobPrograms programs={job.programs} />}
      {people.length > 0 && <JobPeople {...{ job, onReassign }} />}
      {job.runs.length > 1 && <JobRuns job={job} />}
      {people.length + uncovered.length > 0 ? (
        <JobTasks {...{ job, onReassign }} />
      ) : (
        <Placeholder>{whyNoTasks(job)}</Placeholder>
      )}
      {reassignment && <ReassignDialog job={job} {...reassignment} onClose={() => onReassign(undefined)} />}
    </>
  );
}

export function JobScreen({ jobId }: { jobId: string }) {
  const { id: datasetId, href, can } = useDataset();
  const [number] = useQueryState('run', parseAsInteger);
  const status = useQuery({
    ...query('getJob', { jobId, number: number ?? undefined }),
    refetchInterval: ({ state }) => (isWorking(state.data) ? POLL_MS.working : POLL_MS.idle),
  });
  const { data: job, error } = status;
  if (isRefusal(error) || (job && job.datasetId !== datasetId)) {
    return (
      <Failure message={error?.message ?? 'This dataset has no such job.'}>
        {can.includes('oversee') && <LinkButton href={`${href}/jobs`}>Go to jobs</LinkButton>}
      </Failure>
    );
  }
  if (!job) return <Pending of={status} />;
  const isLatest = job.run.number === job.runs[0].number;
  return (
    <Page
      title={job.name}
      text={describeCombination(job)}
      actions={isLatest && can.includes('manage') && <JobActions job={job} />}
    >
      <JobStatus {...{ job, error }} />
      <JobSummary job={job} />
      <JobWork key={job.run.number} job={job} />
    </Page>
  );
}
