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
import { Link } from '@/ui/link';
import { Page, Placeholder, Section } from '@/ui/page';
import { ProgressBar } from '@/ui/progress-bar';
import { Pending } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { DownloadButton } from './download-button';
import { Amount, CellsLink, Tile, Tiles } from './figures';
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

const tasksOf = (job: Workload['jobs'][number], show: 'open' | 'uncovered' | 'done') => (
  <Amount amount={job[`${show}Count`]} of={{ show, jobRunId: job.jobRunId }} />
);

function Budgets({ jobs }: Workload) {
  const { href } = useDataset();
  return (
    <Section
      title="Cost against budget"
      text="A task uses its job’s budget as soon as someone is given it."
      actions={<DownloadButton sheet="budgets" />}
    >
      <Table
        rows={jobs}
        rowKey={({ jobRunId }) => jobRunId}
        columns={[
          {
            title: 'Job',
            className: 'w-2/5 max-w-0',
            cell: ({ jobId, name, number, state }) => (
              <span className="flex items-center gap-2">
                <Link href={`${href}/jobs/${jobId}`} className="truncate font-medium hover:text-accent">
                  {number > 1 ? `${name}, run ${number}` : name}
                </Link>
                <StateBadge state={state} />
              </span>
            ),
          },
          { title: 'Open', figure: (job) => tasksOf(job, 'open') },
          {
            title: 'Uncovered',
            className: 'font-medium text-warn',
            figure: (job) => tasksOf(job, 'uncovered'),
          },
          { title: 'Done', figure: (job) => tasksOf(job, 'done') },
          {
            title: 'Time',
            figure: ({ jobRunId, minutes, budget }) => (
              <CellsLink of={{ show: 'given', jobRunId }}>
                <Spending title="Time" amount={minutes} limit={budget.minutes} format={duration} />
              </CellsLink>
            ),
          },
          {
            title: 'Cost',
            figure: ({ jobRunId, cost, budget }) => (
              <CellsLink of={{ show: 'given', jobRunId }}>
                <Spending title="Cost" amount={cost} limit={budget.money} format={money} />
              </CellsLink>
            ),
          },
        ]}
      />
    </Section>
  );
}

const People = ({ people }: Workload) => (
  <Section title="Who has what" actions={<DownloadButton sheet="people" />}>
    <Table
      rows={people}
      rowKey={({ userId }) => userId}
      columns={[
        { title: 'Person', className: 'w-2/5 max-w-0 font-medium', text: ({ name }) => name },
        {
          title: 'Open',
          figure: ({ userId, openCount }) => <Amount amount={openCount} of={{ show: 'open', userId }} />,
        },
        {
          title: 'Time to clear',
          figure: ({ userId, oldestAt, openMinutes }) =>
            oldestAt && <CellsLink of={{ show: 'open', userId }}>{duration(openMinutes)}</CellsLink>,
        },
        {
          title: 'Oldest',
          figure: ({ userId, oldestAt }) =>
            oldestAt && <CellsLink of={{ show: 'open', userId }}>{ageOf(oldestAt)}</CellsLink>,
        },
        {
          title: 'Done',
          figure: ({ userId, doneCount }) => <Amount amount={doneCount} of={{ show: 'done', userId }} />,
        },
        {
          title: 'Cost of those done',
          figure: ({ userId, doneCost }) =>
            doneCost > 0 ? <CellsLink of={{ show: 'done', userId }}>{money(doneCost)}</CellsLink> : null,
        },
      ]}
    />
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
