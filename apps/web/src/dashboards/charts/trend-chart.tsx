import { useRouter } from 'next/navigation';
import { Area, CartesianGrid, ComposedChart, Line, LineChart, XAxis, YAxis } from 'recharts';
import type { Output } from '@/server/calls';
import { rangeOf, type Score, tallyOf } from '../figures';
import { useScope } from '../use-scope';
import { ChartFrame, Tip } from './chart-parts';
import { AXIS, GRID, MARGIN, SHARE_AXIS } from './chart-style';

type Slices = Output<'getParty'>['slices'];

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const LINE = {
  dataKey: 'share',
  stroke: 'var(--color-accent)',
  connectNulls: true,
  isAnimationActive: false,
};

/** Fine enough to tell one slice from the next. */
function formatFor([{ from, to }]: Slices) {
  const stepMs = Date.parse(to) - Date.parse(from);
  const day = { day: 'numeric', month: 'short' } as const;
  if (stepMs < MINUTE_MS) return new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
  if (stepMs < DAY_MS)
    return new Intl.DateTimeFormat(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
  return new Intl.DateTimeFormat(undefined, { ...day, year: stepMs > 28 * DAY_MS ? 'numeric' : undefined });
}

/** Equation 2 over time, in the band of its interval. A point opens its cells. */
export function TrendChart({
  slices,
  trend,
  factorId,
}: {
  slices: Slices;
  trend: Score[];
  factorId?: number;
}) {
  const { cellsHref } = useScope();
  const router = useRouter();
  const dates = formatFor(slices);
  const points = slices.map((slice, at) => {
    const { quality } = trend[at];
    return {
      ...slice,
      score: trend[at],
      share: quality?.share,
      range: quality ? [quality.low, quality.high] : undefined,
    };
  });
  return (
    <ChartFrame title="Share judged right, and its likely range, by the time of the verdict">
      <ComposedChart
        responsive
        data={points}
        margin={MARGIN}
        className="h-44 w-full"
        style={{ cursor: 'pointer' }}
        onClick={({ activeLabel }) => {
          const slice = slices.find(({ from }) => from === activeLabel);
          if (slice)
            router.push(cellsHref({ show: 'outcomes', factorId, since: slice.from, until: slice.to }));
        }}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...AXIS}
          dataKey="from"
          height={20}
          minTickGap={32}
          tickFormatter={(from) => dates.format(new Date(from))}
        />
        <YAxis {...SHARE_AXIS} />
        <Tip
          describe={({ from, to, score }: (typeof points)[number]) => [
            dates.formatRange(new Date(from), new Date(to)),
            score.quality ? `${tallyOf(score)} right, likely ${rangeOf(score.quality)}` : 'No verdicts',
          ]}
        />
        <Area
          {...LINE}
          dataKey="range"
          stroke="none"
          fill="var(--color-accent)"
          fillOpacity={0.12}
          activeDot={false}
        />
        <Line {...LINE} strokeWidth={2} dot={{ r: 3, fill: 'var(--color-accent)', strokeWidth: 0 }} />
      </ComposedChart>
    </ChartFrame>
  );
}

/** The same line, the size of a word. */
export const Sparkline = ({ trend }: { trend: Score[] }) => (
  <LineChart
    {...{ width: 64, height: 20, accessibilityLayer: false }}
    margin={{ top: 2, right: 2, bottom: 2, left: 2 }}
    data={trend.map(({ quality }) => ({ share: quality?.share }))}
    className="pointer-events-none"
  >
    <YAxis hide domain={[0, 1]} />
    <Line {...LINE} strokeWidth={1.5} dot={false} />
  </LineChart>
);
