import { usePathname } from 'next/navigation';
import { StateBadge } from '@/features/work/jobs/state-badge';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';
import { Table } from '@/ui/table';
import { Time } from '@/ui/time';
import type { Job } from './job';

export function JobRuns({ job }: { job: Job }) {
  const pathname = usePathname();
  return (
    <Section title="Runs">
      <Table
        className="[&_tr:has([aria-current])]:bg-panel"
        rows={job.runs}
        rowKey={({ number }) => number}
        columns={[
          {
            title: 'Run',
            cell: ({ number }, index) => (
              <Link
                href={index === 0 ? pathname : `${pathname}?run=${number}`}
                aria-current={number === job.run.number ? 'page' : undefined}
                className="row-link"
              >
                Run {number}
              </Link>
            ),
          },
          { title: 'State', cell: ({ state }) => <StateBadge state={state} /> },
          { title: 'Started by', cell: ({ starter }) => starter },
          { title: 'Started', className: 'text-muted', figure: ({ startedAt }) => <Time at={startedAt} /> },
          {
            title: 'Ended',
            className: 'text-muted',
            figure: ({ endedAt }) => endedAt && <Time at={endedAt} />,
          },
        ]}
      />
    </Section>
  );
}
