import { METHODS, type MethodName } from '@emend/core/methods';
import { figure } from '@emend/text/words';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { useTableState } from '@/table/table-context';
import type { Progress } from './use-progress';

const SERIES = [
  { key: 'flagCount', name: 'Errors found', colour: 'var(--color-warn)', dash: '4 3' },
  { key: 'proposalCount', name: 'With a repair', colour: 'var(--color-accent)', dash: undefined },
] as const;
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
  const latest = curve.at(-1);
  return (
    <figure className="flex flex-col gap-3">
      <figcaption className="grid grid-cols-2 gap-3">
        {SERIES.map(({ key, name, colour, dash }) => (
          <div key={key}>
            <p className="eyebrow flex items-center gap-1.5">
              <svg aria-hidden="true" width="12" height="2">
                <path d="M0 1h12" stroke={colour} strokeWidth="2" strokeDasharray={dash} />
              </svg>
              {name}
            </p>
            <p className="font-semibold text-xl tabular-nums">{latest ? figure(latest[key]) : '–'}</p>
          </div>
        ))}
      </figcaption>
      <LineChart
        responsive
        data={curve}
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
        {SERIES.map(({ key, name, colour, dash }) => (
          <Line
            key={key}
            dataKey={key}
            name={name}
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
