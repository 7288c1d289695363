import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { CartesianGrid, Line, LineChart, Tooltip, XAxis, YAxis } from 'recharts';
import { query } from '@/client/call';
import { figure } from '@/controls/figures';
import { useTableState } from '@/table/table-context';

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
export function LearningChart({ goal }: { goal: number }) {
  const { id: tableId, runId, method, labelCount } = useTableState();
  const runs = useQuery({
    ...query('listRuns', { tableId }, runId ?? ''),
    placeholderData: keepPreviousData,
  });
  const done = (runs.data ?? [])
    .filter((run) => run.state === 'succeeded' && run.method === method)
    .reverse();
  // The newest run at each count, leaving out labels that have since been undone.
  const points = [...new Map(done.map((run) => [run.labelCount ?? 0, run]))]
    .filter(([labels]) => labels <= labelCount)
    .sort(([a], [b]) => a - b)
    .map(([, run]) => run);
  const latest = done.at(-1);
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
            <p className="font-semibold text-xl tabular-nums">{latest ? figure(latest[key] ?? 0) : '–'}</p>
          </div>
        ))}
      </figcaption>
      <LineChart
        responsive
        data={points}
        className="h-44 w-full"
        margin={{ top: 6, right: 8, bottom: 0, left: 0 }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-line)" />
        <XAxis
          {...AXIS}
          dataKey="labelCount"
          type="number"
          domain={[0, Math.max(goal, labelCount)]}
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
            dot={false}
            isAnimationActive={false}
          />
        ))}
      </LineChart>
      <p className="-mt-2 text-center text-muted text-xs">Rows labelled</p>
    </figure>
  );
}
