import { METHODS, type MethodName } from '@emend/core/methods';
import { figure } from '@emend/text/words';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { TALLIES, tallyRun } from '@/features/cleaning/runs/tally';
import { useTableState } from '@/features/tables/table/table-context';
import type { Progress } from './use-progress';

const STROKES = {
  sure: { colour: 'var(--color-good)', dash: undefined },
  suggested: { colour: 'var(--color-accent)', dash: '4 3' },
  doubted: { colour: 'var(--color-warn)', dash: '2 2' },
};
const SERIES = TALLIES.map((tally) => ({ ...tally, ...STROKES[tally.key] }));
const AXIS = {
  tick: { fontSize: 11, fill: 'var(--color-muted)' },
  tickLine: false,
  axisLine: false,
  allowDecimals: false,
};
const compact = new Intl.NumberFormat('en', { notation: 'compact' });

/** What each run found, against the rows that had been labelled for it. */
export function LearningChart({ curve, goal }: { curve: Progress['curve']; goal: number }) {
  const { method } = useTableState();
  const points = curve.map((run) => ({ labelCount: run.labelCount, ...tallyRun(run) }));
  const latest = points.at(-1);
  return (
    <figure className="flex flex-col gap-3">
      <figcaption className="flex justify-between gap-3">
        {SERIES.map(({ key, title, meaning, colour, dash }) => (
          <div key={key} title={meaning}>
            <p className="eyebrow flex items-center gap-1.5">
              <svg aria-hidden="true" width="12" height="2">
                <path d="M0 1h12" stroke={colour} strokeWidth="2" strokeDasharray={dash} />
              </svg>
              {title}
            </p>
            <p className="font-semibold text-xl tabular-nums">
              {typeof latest?.[key] === 'number' ? figure(latest[key]) : '–'}
            </p>
          </div>
        ))}
      </figcaption>
      <LineChart
        responsive
        data={points}
        className="h-40 w-full"
        margin={{ top: 6, right: 8, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="labelCount"
          type="number"
          domain={[0, Math.max(goal, latest?.labelCount ?? 0)]}
          height={20}
        />
        <YAxis {...AXIS} width={36} tickFormatter={compact.format} />
        <Tooltip
          labelFormatter={(labels) => `Rows labelled: ${labels}`}
          contentStyle={{
            background: 'var(--color-page)',
            border: '1px solid var(--color-line)',
            borderRadius: 6,
          }}
        />
        {SERIES.map(({ key, title, colour, dash }) => (
          <Line
            key={key}
            dataKey={key}
            name={title}
            stroke={colour}
            strokeDasharray={dash}
            strokeWidth={2}
            // A line needs two points, and a method that was just chosen has one.
            dot={curve.length === 1 && { r: 3, fill: colour, strokeWidth: 0 }}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
      <p className="-mt-2 text-center text-muted text-xs">
        Rows labelled · {METHODS[method as MethodName].title}
      </p>
    </figure>
  );
}
