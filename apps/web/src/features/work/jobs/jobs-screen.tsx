'use client';

import { counted, figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { Plus, Workflow } from 'lucide-react';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { LinkButton } from '@/ui/button';
import { query } from '@/ui/call';
import { money } from '@/ui/figures';
import { Link } from '@/ui/link';
import { Page } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Empty, Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { StateBadge } from './state-badge';

const POLL_MS = 3000;

const WHAT_A_JOB_IS =
  'A job says which cells to clean, who finds errors, who repairs them and who validates.';

function progressOf({ doneCount, openCount, uncoveredCount }: Output<'listJobs'>[number]) {
  const taskCount = doneCount + openCount + uncoveredCount;
  if (taskCount === 0) return <span className="text-muted">No tasks</span>;
  return (
    <div className="flex items-center gap-2">
      <ProgressBar label="Tasks done" fraction={doneCount / taskCount} className="w-16" />
      {figure(doneCount)} of {counted(taskCount, 'task')}
    </div>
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
      <Table
        rows={jobs.data}
        rowKey={({ id }) => id}
        columns={[
          {
            title: 'Name',
            className: 'w-2/5 max-w-0',
            cell: ({ id, name, cells }) => (
              <>
                <Link href={`${href}/jobs/${id}`} className="row-link block truncate">
                  {name}
                </Link>
                <p className="truncate text-muted text-xs">{cells.join('; ')}</p>
              </>
            ),
          },
          { title: 'State', cell: ({ state }) => <StateBadge state={state} /> },
          { title: 'Done', className: 'whitespace-nowrap', cell: progressOf },
          {
            title: 'Uncovered',
            className: 'font-medium text-warn',
            figure: (job) => job.uncoveredCount || null,
          },
          { title: 'Cost', figure: ({ cost }) => (cost > 0 ? money(cost) : null) },
          { title: 'Started', className: 'text-muted', figure: ({ startedAt }) => <Time at={startedAt} /> },
        ]}
      />
    </Page>
  );
}
