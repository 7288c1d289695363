'use client';

import { figure } from '@emend/text/words';
import { useRouter } from 'next/navigation';
import { Bar, BarChart, CartesianGrid, ErrorBar, XAxis, YAxis } from 'recharts';
import { TALLIES, tallyRun } from '@/features/cleaning/runs/tally';
import { TallyHeadings } from '@/features/cleaning/runs/tally-headings';
import { ChartFrame, Tip } from '@/features/trust/dashboards/charts/chart-parts';
import {
  AXIS,
  GRID,
  INTERVAL,
  MARGIN,
  SHARE_AXIS,
  SOFT_ACCENT,
} from '@/features/trust/dashboards/charts/chart-style';
import { PartyTable } from '@/features/trust/dashboards/reliability/party-table';
import type { Output } from '@/server/calls';
import { Link } from '@/ui/link';
import { Page, Placeholder, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Time } from '@/ui/time';
import { DownloadButton } from './download-button';
import { Amount, DASH, Footnote, rangeOf, tallyOf } from './figures';
import { useDashboard } from './use-dashboard';
import { useScope } from './use-scope';

type Table = Output<'compareMethods'>[number];

const TITLES = { detect: 'Finding: the old value was wrong', repair: 'Repairing: the new value is right' };

function WorkChart({ table: { tableId, programs }, work }: { table: Table; work: keyof typeof TITLES }) {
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

function OwnRuns({ tableId, methods }: Table) {
  const inRuns = (amount?: number | null, unit = '') =>
    typeof amount === 'number' ? (
      <Link href={`/tables/${tableId}/runs`} className="underline-offset-2 hover:text-accent hover:underline">
        {figure(Number(amount.toFixed(1))) + unit}
      </Link>
    ) : (
      DASH
    );
  return (
    <table className="list-table whitespace-nowrap [table+&]:mt-4">
      <thead>
        <tr>
          <th className="w-full">The table’s own method</th>
          <th className="text-right">Latest run</th>
          <th className="text-right">Rows labelled</th>
          <TallyHeadings />
          <th className="text-right">Took</th>
          <th className="text-right">Accepted</th>
          <th className="text-right">Rejected</th>
        </tr>
      </thead>
      <tbody>
        {methods.map(({ method, name, run, acceptedCount, rejectedCount }) => (
          <tr key={method} className="text-right">
            <td className="text-left font-medium">{name}</td>
            <td className="text-muted">{run ? <Time at={run.at} /> : DASH}</td>
            <td>{inRuns(run?.labelCount)}</td>
            {TALLIES.map(({ key }) => (
              <td key={key}>{inRuns(tallyRun(run)[key])}</td>
            ))}
            <td>{inRuns(run?.seconds, ' s')}</td>
            <td>
              <Amount amount={acceptedCount} of={{ show: 'repairs', tableId, method, isRight: true }} />
            </td>
            <td>
              <Amount amount={rejectedCount} of={{ show: 'repairs', tableId, method, isRight: false }} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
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
            <div className="grid grid-cols-2 gap-3">
              <WorkChart table={table} work="detect" />
              <WorkChart table={table} work="repair" />
            </div>
          )}
          {table.programs.length > 0 && <PartyTable parties={table.programs} tableId={table.tableId} />}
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
