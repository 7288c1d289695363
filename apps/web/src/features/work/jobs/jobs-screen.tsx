'use client';

import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { Plus, Workflow } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { money } from '@/ui/figures';
import { Headings } from '@/ui/headings';
import { Link } from '@/ui/link';
import { Page } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Empty, Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { StateBadge } from './state-badge';

const POLL_MS = 3000;

const WHAT_A_JOB_IS =
  'A job says which cells to clean, who finds errors, who repairs them and who validates.';

function JobRow({ job }: { job: Output<'listJobs'>[number] }) {
  const { href } = useDataset();
  const taskCount = job.doneCount + job.openCount + job.uncoveredCount;
  return (
    <tr className="relative hover:bg-panel">
      <td className="w-2/5 max-w-0">
        <Link
          href={`${href}/jobs/${job.id}`}
          className="block truncate font-medium after:absolute after:inset-0"
        >
          {job.name}
        </Link>
        <p className="truncate text-muted text-xs">{job.cells.join('; ')}</p>
      </td>
      <td>
        <StateBadge state={job.state} />
      </td>
      <td className="whitespace-nowrap">
        {taskCount === 0 ? (
          <span className="text-muted">No tasks</span>
        ) : (
          <div className="flex items-center gap-2">
            <ProgressBar label="Tasks done" fraction={job.doneCount / taskCount} className="w-16" />
            {figure(job.doneCount)} of {counted(taskCount, 'task')}
          </div>
        )}
      </td>
      <td className={job.uncoveredCount > 0 ? 'text-right font-medium text-warn' : 'text-right text-muted'}>
        {job.uncoveredCount > 0 ? figure(job.uncoveredCount) : '–'}
      </td>
      <td className="text-right">{job.cost > 0 ? money(job.cost) : <span className="text-muted">–</span>}</td>
      <td className="text-right text-muted">
        <Time at={job.startedAt} />
      </td>
    </tr>
  );
}

export function JobsScreen() {
  const { id: datasetId, href, can } = useDataset();
  const jobs = useQuery({ ...query('listJobs', { datasetId }), refetchInterval: POLL_MS });
  if (!jobs.data) return <Pending of={jobs} />;
  const newJob = can.includes('manage') && (
    <LinkButton look="primary" hotkey="n" href={`${href}/jobs/new`}>
      <Plus />
      New job
    </LinkButton>
  );
  if (jobs.data.length === 0) {
    const next = newJob ? 'Working alone, you need none.' : 'An admin can start one.';
    return (
      <Empty icon={<Workflow />} title="No jobs yet" text={`${WHAT_A_JOB_IS} ${next}`}>
        {newJob}
      </Empty>
    );
  }
  return (
    <Page title="Jobs" text={WHAT_A_JOB_IS} actions={newJob}>
      <table className="list-table">
        <Headings texts={['Name', 'State', 'Done']} figures={['Uncovered', 'Cost', 'Started']} />
        <tbody>
          {jobs.data.map((job) => (
            <JobRow key={job.id} job={job} />
          ))}
        </tbody>
      </table>
    </Page>
  );
}
