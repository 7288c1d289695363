import { useRouter } from 'next/navigation';
import { Area, CartesianGrid, ComposedChart, Line, LineChart, XAxis, YAxis } from 'recharts';
import { rangeOf, tallyOf } from '@/features/trust/dashboards/figures';
import { useScope } from '@/features/trust/dashboards/use-scope';
import type { Output } from '@/server/calls';
import { DASH } from '@/ui/table';
import { ChartFrame, Tip } from './chart-parts';
import { AXIS, GRID, MARGIN, SHARE_AXIS } from './chart-style';

type Trend = Output<'getSource'>['trend'];

const MINUTE_MS = 60_000;
const DAY_MS = 24 * 60 * MINUTE_MS;
const LINE = { dataKey: 'share', stroke: 'var(--color-accent)', isAnimationActive: false };

const pointsOf = (trend: Trend) =>
  trend.flatMap(({ from, to, score }) => {
    if (!score.quality) return [];
    const { share, low, high } = score.quality;
    const words = `${tallyOf(score)} right, likely ${rangeOf(score.quality)}`;
    return { from, to, share, words, range: [low, high], time: (Date.parse(from) + Date.parse(to)) / 2 };
  });

/** Fine enough to tell one point from the next. */
function formatFor(trend: Trend) {
  const stepMs = Math.min(...trend.map(({ from, to }) => Date.parse(to) - Date.parse(from)));
  const day = { day: 'numeric', month: 'short' } as const;
  if (stepMs < MINUTE_MS) return new Intl.DateTimeFormat(undefined, { timeStyle: 'medium' });
  if (stepMs < DAY_MS)
    return new Intl.DateTimeFormat(undefined, { ...day, hour: 'numeric', minute: '2-digit' });
  return new Intl.DateTimeFormat(undefined, { ...day, year: stepMs > 28 * DAY_MS ? 'numeric' : undefined });
}

/** A quality score over time, in the band of its interval. A point opens its cells. */
export function TrendChart({ trend, factorId }: { trend: Trend; factorId?: number }) {
  const { cellsHref } = useScope();
  const router = useRouter();
  if (trend.length < 2) return null;
  const dates = formatFor(trend);
  const points = pointsOf(trend);
  return (
    <ChartFrame title="Share judged right over time, and its likely range">
      <ComposedChart
        responsive
        data={points}
        margin={MARGIN}
        className="h-44 w-full"
        style={{ cursor: 'pointer' }}
        onClick={({ activeLabel }) => {
          const point = points.find(({ time }) => time === activeLabel);
          if (point)
            router.push(cellsHref({ show: 'outcomes', factorId, since: point.from, until: point.to }));
        }}
      >
        <CartesianGrid {...GRID} />
        <XAxis
          {...{
            ...AXIS,
            dataKey: 'time',
            type: 'number',
            height: 20,
            minTickGap: 32,
            interval: 'preserveStartEnd',
          }}
          domain={['dataMin', 'dataMax']}
          padding={{ left: 16, right: 16 }}
          ticks={points.map(({ time }) => time)}
          tickFormatter={(time) => dates.format(time)}
        />
        <YAxis {...SHARE_AXIS} />
        <Tip
          describe={({ from, to, words }: (typeof points)[number]) => [
            dates.formatRange(new Date(from), new Date(to)),
            words,
          ]}
        />
        <Area
          {...{
            ...LINE,
            dataKey: 'range',
            stroke: 'none',
            fill: LINE.stroke,
            fillOpacity: 0.12,
            activeDot: false,
          }}
        />
        <Line {...LINE} strokeWidth={2} dot={{ r: 3, fill: LINE.stroke, strokeWidth: 0 }} />
      </ComposedChart>
    </ChartFrame>
  );
}

/** The same line, the size of a word. */
export function Sparkline({ trend }: { trend: Trend }) {
  if (trend.length < 2) return DASH;
  return (
    <LineChart
      {...{ width: 64, height: 20, accessibilityLayer: false }}
      margin={{ top: 2, right: 2, bottom: 2, left: 2 }}
      data={pointsOf(trend)}
      className="pointer-events-none"
    >
      <YAxis hide domain={[0, 1]} />
      <Line {...LINE} strokeWidth={1.5} dot={false} />
    </LineChart>
  );
}
