'use client';

import { counted, figure } from '@emend/text/words';
import { useRouter } from 'next/navigation';
import { Bar, BarChart, CartesianGrid, XAxis, YAxis } from 'recharts';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { ChartFrame, Tip } from '@/features/trust/dashboards/charts/chart-parts';
import { AXIS, GRID, MARGIN, SOFT_ACCENT } from '@/features/trust/dashboards/charts/chart-style';
import { StateBadge } from '@/features/work/jobs/state-badge';
import { duration } from '@/features/work/jobs/words';
import type { Output } from '@/server/calls';
import { money } from '@/ui/figures';
import { Headings } from '@/ui/headings';
import { Link } from '@/ui/link';
import { Page, Placeholder, Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Pending } from '@/ui/states';
import { DownloadButton } from './download-button';
import { Amount, CellsLink, DASH, Tile, Tiles } from './figures';
import { useDashboard } from './use-dashboard';
import { useScope } from './use-scope';

type Workload = Output<'getWorkload'>;

const SERIES = [
  { work: 'repair', name: 'To repair', colour: 'var(--color-accent)' },
  {
    work: 'validate',
    name: 'To validate',
    colour: SOFT_ACCENT,
  },
] as const;

function ageOf(at: string): string {
  const minutes = Math.max(0.1, (Date.now() - Date.parse(at)) / 60_000);
  return minutes < 24 * 60 ? duration(minutes) : counted(Math.floor(minutes / (24 * 60)), 'day');
}

function AgeChart({ ages }: Workload) {
  const { cellsHref } = useScope();
  const router = useRouter();
  return (
    <ChartFrame title="Open tasks by age" series={SERIES}>
      <BarChart responsive data={ages} margin={MARGIN} className="h-44 w-full">
        <CartesianGrid {...GRID} />
        <XAxis {...AXIS} dataKey="name" height={20} />
        <YAxis {...AXIS} width={40} allowDecimals={false} tickFormatter={figure} />
        <Tip
          isBar
          describe={(age: Workload['ages'][number]) => [
            age.name,
            ...SERIES.map(({ work, name }) => `${name}: ${figure(age[work])}`),
          ]}
        />
        {SERIES.map(({ work, colour }) => (
          <Bar
            key={work}
            {...{
              dataKey: work,
              fill: colour,
              stackId: 'open',
              maxBarSize: 56,
              cursor: 'pointer',
              isAnimationActive: false,
            }}
            onClick={({ payload }) =>
              router.push(
                cellsHref({ show: 'open', work, age: ages.findIndex(({ name }) => name === payload.name) }),
              )
            }
          />
        ))}
      </BarChart>
    </ChartFrame>
  );
}

function Spending({
  title,
  amount,
  limit,
  format,
}: {
  title: string;
  amount: number;
  limit?: number;
  format: (amount: number) => string;
}) {
  if (limit === undefined) return amount > 0 ? format(amount) : DASH;
  return (
    <>
      {format(amount)} <span className="text-muted">of {format(limit)}</span>
      <ProgressBar label={title} fraction={limit && amount / limit} className="mt-1 ml-auto w-28" />
    </>
  );
}

function Budgets({ jobs }: Workload) {
  const { href } = useDataset();
  return (
    <Section
      title="Cost against budget"
      text="A task uses its job’s budget as soon as someone is given it."
      actions={<DownloadButton sheet="budgets" />}
    >
      <table className="list-table whitespace-nowrap">
        <Headings texts={['Job']} figures={['Open', 'Uncovered', 'Done', 'Time', 'Cost']} />
        <tbody>
          {jobs.map(({ jobRunId, jobId, name, number, state, budget, ...load }) => (
            <tr key={jobRunId} className="text-right">
              <td className="w-2/5 max-w-0 text-left">
                <span className="flex items-center gap-2">
                  <Link href={`${href}/jobs/${jobId}`} className="truncate font-medium hover:text-accent">
                    {number > 1 ? `${name}, run ${number}` : name}
                  </Link>
                  <StateBadge state={state} />
                </span>
              </td>
              <td>
                <Amount amount={load.openCount} of={{ show: 'open', jobRunId }} />
              </td>
              <td className="font-medium text-warn">
                <Amount amount={load.uncoveredCount} of={{ show: 'uncovered', jobRunId }} />
              </td>
              <td>
                <Amount amount={load.doneCount} of={{ show: 'done', jobRunId }} />
              </td>
              <td>
                <CellsLink of={{ show: 'given', jobRunId }}>
                  <Spending title="Time" amount={load.minutes} limit={budget.minutes} format={duration} />
                </CellsLink>
              </td>
              <td>
                <CellsLink of={{ show: 'given', jobRunId }}>
                  <Spending title="Cost" amount={load.cost} limit={budget.money} format={money} />
                </CellsLink>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

const People = ({ people }: Workload) => (
  <Section title="Who has what" actions={<DownloadButton sheet="people" />}>
    <table className="list-table whitespace-nowrap">
      <Headings
        texts={['Person']}
        figures={['Open', 'Time to clear', 'Oldest', 'Done', 'Cost of those done']}
      />
      <tbody>
        {people.map(({ userId, name, openCount, openMinutes, oldestAt, doneCount, doneCost }) => (
          <tr key={userId} className="text-right">
            <td className="w-2/5 max-w-0 truncate text-left font-medium">{name}</td>
            <td>
              <Amount amount={openCount} of={{ show: 'open', userId }} />
            </td>
            <td>
              {oldestAt ? <CellsLink of={{ show: 'open', userId }}>{duration(openMinutes)}</CellsLink> : DASH}
            </td>
            <td>
              {oldestAt ? <CellsLink of={{ show: 'open', userId }}>{ageOf(oldestAt)}</CellsLink> : DASH}
            </td>
            <td>
              <Amount amount={doneCount} of={{ show: 'done', userId }} />
            </td>
            <td>
              {doneCost > 0 ? <CellsLink of={{ show: 'done', userId }}>{money(doneCost)}</CellsLink> : DASH}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  </Section>
);

export function WorkloadScreen() {
  const workload = useDashboard('getWorkload');
  if (!workload.data) return <Pending of={workload} />;
  const {
    openCount,
    openCellCount,
    openMinutes,
    uncoveredCount,
    oldestAt,
    doneCount,
    doneCost,
    jobs,
    people,
  } = workload.data;
  return (
    <Page title="Workload" text="What is open now, whatever the period, and what was done within it.">
      <Tiles>
        <Tile
          title="Open tasks"
          note={openCount > 0 && `${counted(openCellCount, 'cell')}, ${duration(openMinutes)} of work`}
        >
          <CellsLink of={{ show: 'open' }}>{figure(openCount)}</CellsLink>
        </Tile>
        <Tile title="Uncovered" note={uncoveredCount > 0 && 'Nobody could be given these'}>
          <CellsLink of={{ show: 'uncovered' }}>{figure(uncoveredCount)}</CellsLink>
        </Tile>
        <Tile title="Oldest open task">
          {oldestAt ? <CellsLink of={{ show: 'open' }}>{ageOf(oldestAt)}</CellsLink> : DASH}
        </Tile>
        <Tile title="Tasks done" note={doneCost > 0 && `At a cost of ${money(doneCost)}`}>
          <CellsLink of={{ show: 'done' }}>{figure(doneCount)}</CellsLink>
        </Tile>
      </Tiles>
      {openCount > 0 && <AgeChart {...workload.data} />}
      {jobs.length > 0 ? (
        <Budgets {...workload.data} />
      ) : (
        <Placeholder>No tasks yet. They come from jobs and from reports.</Placeholder>
      )}
      {people.length > 0 && <People {...workload.data} />}
    </Page>
  );
}
