import clsx from 'clsx';
import { usePathname } from 'next/navigation';
import { StateBadge } from '@/features/work/jobs/state-badge';
import { Headings } from '@/ui/headings';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';
import { Time } from '@/ui/time';
import type { Job } from './job';

export function JobRuns({ job }: { job: Job }) {
  const pathname = usePathname();
  return (
    <Section title="Runs">
      <table className="list-table">
        <Headings texts={['Run', 'State', 'Started by']} figures={['Started', 'Ended']} />
        <tbody>
          {job.runs.map(({ number, state, starter, startedAt, endedAt }, index) => (
            <tr
              key={number}
              className={clsx('relative hover:bg-panel', number === job.run.number && 'bg-panel')}
            >
              <td>
                <Link
                  href={index === 0 ? pathname : `${pathname}?run=${number}`}
                  aria-current={number === job.run.number ? 'page' : undefined}
                  className="font-medium after:absolute after:inset-0"
                >
                  Run {number}
                </Link>
              </td>
              <td>
                <StateBadge state={state} />
              </td>
              <td>{starter}</td>
              <td className="text-right text-muted">
                <Time at={startedAt} />
              </td>
              <td className="text-right text-muted">{endedAt ? <Time at={endedAt} /> : '–'}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}
