'use client';

import { figure } from '@emend/text/words';
import { useRouter } from 'next/navigation';
import { Bar, BarChart, CartesianGrid, ErrorBar, XAxis, YAxis } from 'recharts';
import { TALLIES, tallyRun } from '@/features/cleaning/runs/tally';
import { ChartFrame, Tip } from '@/features/trust/dashboards/charts/chart-parts';
import {
  AXIS,
  GRID,
  INTERVAL,
  MARGIN,
  SHARE_AXIS,
  SOFT_ACCENT,
} from '@/features/trust/dashboards/charts/chart-style';
import { SourceTable } from '@/features/trust/dashboards/reliability/source-table';
import type { Output } from '@/server/calls';
import { Link } from '@/ui/link';
import { Page, Placeholder, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { DASH, Table } from '@/ui/table';
import { Time } from '@/ui/time';
import { DownloadButton } from './download-button';
import { Amount, Footnote, rangeOf, tallyOf } from './figures';
import { useDashboard } from './use-dashboard';
import { useScope } from './use-scope';

type Compared = Output<'compareMethods'>[number];
type Method = Compared['methods'][number];

const TITLES = { detect: 'Finding: the old value was wrong', repair: 'Repairing: the new value is right' };

function WorkChart({ table: { tableId, programs }, work }: { table: Compared; work: keyof typeof TITLES }) {
  const { cellsHref } = useScope();
  const router = useRouter();
  const points = programs.flatMap(({ id, name, [work]: score }) => {
    if (!score.quality || !score.isRanked) return [];
    const { share, low, high } = score.quality;
    return {
      id,
      name,
      share,
      spread: [share - low, high - share],
      words: `${tallyOf(score)} right, likely ${rangeOf(score.quality)}`,
    };
  });
  return (
    <ChartFrame title={TITLES[work]}>
      {points.length === 0 ? (
        <p className="grid h-40 place-items-center text-muted">Too few verdicts to compare</p>
      ) : (
        <BarChart responsive data={points} margin={MARGIN} className="h-40 w-full">
          <CartesianGrid {...GRID} />
          <XAxis {...AXIS} dataKey="name" interval={0} height={20} />
          <YAxis {...SHARE_AXIS} />
          <Tip isBar describe={({ name, words }: (typeof points)[number]) => [name, words]} />
          <Bar
            {...{
              dataKey: 'share',
              fill: SOFT_ACCENT,
              maxBarSize: 40,
              cursor: 'pointer',
              isAnimationActive: false,
            }}
            radius={[3, 3, 0, 0]}
            onClick={(_, at) =>
              router.push(cellsHref({ show: 'credits', factorId: points[at].id, tableId, work }))
            }
          >
            <ErrorBar {...INTERVAL} />
          </Bar>
        </BarChart>
      )}
    </ChartFrame>
  );
}

function OwnRuns({ tableId, methods }: Compared) {
  const inRuns = (amount?: number | null, unit = '') =>
    typeof amount === 'number' ? (
      <Link href={`/tables/${tableId}/runs`} className="underline-offset-2 hover:text-accent hover:underline">
        {figure(Number(amount.toFixed(1))) + unit}
      </Link>
    ) : (
      DASH
    );
  const reviewed = ({ method, acceptedCount, rejectedCount }: Method, isRight: boolean) => (
    <Amount
      amount={isRight ? acceptedCount : rejectedCount}
      of={{ show: 'repairs', tableId, method, isRight }}
    />
  );
  return (
    <Table
      className="[table+&]:mt-4 whitespace-nowrap"
      rows={methods}
      columns={[
        { title: 'The table’s own method', className: 'w-full font-medium', cell: ({ name }) => name },
        { title: 'Latest run', className: 'text-muted', figure: ({ run }) => run && <Time at={run.at} /> },
        { title: 'Rows labelled', figure: ({ run }) => inRuns(run?.labelCount) },
        ...TALLIES.map(({ key, title, meaning }) => ({
          title,
          hint: meaning,
          figure: ({ run }: Method) => inRuns(tallyRun(run)[key]),
        })),
        { title: 'Took', figure: ({ run }) => inRuns(run?.seconds, ' s') },
        { title: 'Accepted', figure: (one) => reviewed(one, true) },
        { title: 'Rejected', figure: (one) => reviewed(one, false) },
      ]}
    />
  );
}

export function MethodsScreen() {
  const tables = useDashboard('compareMethods');
  if (!tables.data) return <Pending of={tables} />;
  return (
    <Page
      title="Methods"
      text="The programs that have worked on each table, side by side."
      actions={
        tables.data.length > 0 && (
          <>
            <DownloadButton sheet="programs" label="Programs" />
            <DownloadButton sheet="runs" label="Runs" />
          </>
        )
      }
    >
      {tables.data.length === 0 && (
        <Placeholder>No program has run yet. Name two in jobs on the same table to compare them.</Placeholder>
      )}
      {tables.data.map((table) => (
        <Section key={table.tableId} title={table.tableName}>
          {table.programs.some(({ detect, repair }) => detect.isRanked || repair.isRanked) && (
            <div className="grid gap-3 sm:grid-cols-2">
              <WorkChart table={table} work="detect" />
              <WorkChart table={table} work="repair" />
            </div>
          )}
          {table.programs.length > 0 && <SourceTable sources={table.programs} tableId={table.tableId} />}
          {table.methods.length > 0 && <OwnRuns {...table} />}
        </Section>
      ))}
      {tables.data.length > 0 && (
        <Footnote>
          Each program is judged on its own flags and repairs, so these figures do not show what it missed.
          Accepted and rejected count curators’ reviews, which are not verdicts.
        </Footnote>
      )}
    </Page>
  );
}
