import { counted, figure, percent } from '@emend/text/words';
import { useRouter } from 'next/navigation';
import { Bar, BarChart, CartesianGrid, ErrorBar, XAxis, YAxis } from 'recharts';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import { ChartFrame, Tip } from '@/features/trust/dashboards/charts/chart-parts';
import { AXIS, GRID, INTERVAL, MARGIN, SOFT_ACCENT } from '@/features/trust/dashboards/charts/chart-style';
import { DownloadButton } from '@/features/trust/dashboards/download-button';
import { CellsLink, Footnote, NO_EVIDENCE } from '@/features/trust/dashboards/figures';
import { useScope } from '@/features/trust/dashboards/use-scope';
import type { Output } from '@/server/calls';
import { LinkButton } from '@/ui/button';
import { roughly } from '@/ui/figures';
import { Link } from '@/ui/link';
import { Placeholder, Section } from '@/ui/page';
import { Table } from '@/ui/table';
import { Time } from '@/ui/time';

type Audit = Output<'getAudits'>[number];

const smallShare = new Intl.NumberFormat('en', { style: 'percent', maximumSignificantDigits: 2 }).format;
/** Errors are few, so a whole percent would often be too coarse. */
const share = (amount: number) => (amount < 0.1 ? smallShare : percent)(amount);
const day = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });
const titleOf = ({ name, number }: Audit) => (number > 1 ? `${name}, run ${number}` : name);

/** In shares, as audits may cover different numbers of cells. */
function AuditChart({ audits }: { audits: Audit[] }) {
  const { cellsHref } = useScope();
  const router = useRouter();
  const points = audits.toReversed().flatMap((audit) => {
    if (!audit.errors) return [];
    const [wrongShare, low, high] = [
      audit.wrong / audit.sampled,
      audit.errors.low / audit.size,
      audit.errors.high / audit.size,
    ];
    return { ...audit, wrongShare, low, high, spread: [wrongShare - low, high - wrongShare] };
  });
  if (points.length < 2) return null;
  return (
    <ChartFrame title="Share of cells wrong at each audit, and its likely range">
      <BarChart
        responsive
        data={points}
        margin={MARGIN}
        className="h-44 w-full"
        style={{ cursor: 'pointer' }}
        onClick={({ activeLabel }) =>
          activeLabel && router.push(cellsHref({ show: 'audit', jobRunId: `${activeLabel}` }))
        }
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="jobRunId"
          height={20}
          tickFormatter={(id) =>
            day.format(new Date(points.find(({ jobRunId }) => jobRunId === id)?.at ?? 0))
          }
        />
        <YAxis {...AXIS} width={40} niceTicks="snap125" tickFormatter={share} />
        <Tip
          isBar
          describe={(point: (typeof points)[number]) => [
            titleOf(point),
            `${share(point.wrongShare)} wrong, likely ${share(point.low)} to ${share(point.high)}`,
          ]}
        />
        <Bar
          dataKey="wrongShare"
          fill={SOFT_ACCENT}
          maxBarSize={40}
          radius={[3, 3, 0, 0]}
          isAnimationActive={false}
        >
          <ErrorBar {...INTERVAL} />
        </Bar>
      </BarChart>
    </ChartFrame>
  );
}

function AuditTable({ audits }: { audits: Audit[] }) {
  const { href } = useDataset();
  return (
    <Table
      className="whitespace-nowrap"
      rows={audits}
      rowKey={({ jobRunId }) => jobRunId}
      columns={[
        {
          title: 'Audit',
          className: 'w-2/5 max-w-0',
          cell: (audit) => (
            <>
              <Link
                href={`${href}/jobs/${audit.jobId}`}
                className="block truncate font-medium hover:text-accent"
              >
                {titleOf(audit)}
              </Link>
              <p className="truncate text-muted text-xs">
                {counted(audit.size, 'cell')} of {audit.tableNames.join(', ')}
              </p>
            </>
          ),
        },
        { title: 'Drawn', className: 'text-muted', cell: ({ at }) => <Time at={at} /> },
        {
          title: 'Judged',
          figure: ({ jobRunId, sampled, drawn }) => (
            <CellsLink of={{ show: 'audit', jobRunId }}>{`${figure(sampled)} of ${figure(drawn)}`}</CellsLink>
          ),
        },
        {
          title: 'Found wrong',
          figure: ({ jobRunId, wrong }) => (
            <CellsLink of={{ show: 'audit', jobRunId, isRight: false }}>{figure(wrong)}</CellsLink>
          ),
        },
        {
          title: 'Errors in all',
          figure: ({ jobRunId, errors }) =>
            errors ? (
              <CellsLink of={{ show: 'audit', jobRunId }}>
                <span className="font-medium">About {roughly(errors.estimate)}</span>
                <span className="block text-muted text-xs">
                  {figure(errors.low)} to {figure(errors.high)}
                </span>
              </CellsLink>
            ) : (
              NO_EVIDENCE
            ),
        },
      ]}
    />
  );
}

export function Audits({ audits }: { audits: Audit[] }) {
  const { href, can } = useDataset();
  return (
    <Section
      title="Errors left"
      text="Estimated from cells drawn at random, flagged or not."
      actions={
        <>
          {audits.length > 0 && <DownloadButton sheet="audits" />}
          {can.includes('manage') && (
            <LinkButton small href={`${href}/jobs/new?check=audit`}>
              Start an audit
            </LinkButton>
          )}
        </>
      }
    >
      {audits.length === 0 ? (
        <Placeholder>
          No audit yet. Other verdicts go where errors are suspected, so they cannot say what was missed.
        </Placeholder>
      ) : (
        <>
          <AuditChart audits={audits} />
          <AuditTable audits={audits} />
          <Footnote>
            An estimate is for the moment of the draw, and includes the errors that the audit found. Ranges
            are 95% intervals.
          </Footnote>
        </>
      )}
    </Section>
  );
}
