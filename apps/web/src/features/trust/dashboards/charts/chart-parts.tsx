import type { ReactNode } from 'react';
import { Tooltip } from 'recharts';

/** Says in words what the point under the pointer stands for. */
export function Tip<Point>(props: {
  isBar?: boolean;
  describe: (point: Point) => [title: string, ...lines: string[]];
}) {
  return (
    <Tooltip
      isAnimationActive={false}
      cursor={props.isBar ? { fill: 'var(--color-hover)' } : { stroke: 'var(--color-edge)' }}
      content={({ payload }) => {
        if (!payload?.[0]) return null;
        const [title, ...lines] = props.describe(payload[0].payload);
        return (
          <div className="rounded-md border bg-page px-3 py-2 text-xs shadow-lg">
            <p className="font-medium">{title}</p>
            <p className="whitespace-pre-line text-muted tabular-nums">{lines.join('\n')}</p>
          </div>
        );
      }}
    />
  );
}

export interface Series {
  readonly name: string;
  readonly colour: string;
}

export function ChartFrame({
  title,
  series = [],
  children,
}: {
  title: string;
  series?: readonly Series[];
  children: ReactNode;
}) {
  return (
    <figure className="min-w-0 rounded-lg border p-4 [&_svg_*]:outline-none">
      <figcaption className="eyebrow mb-2 flex gap-4">
        <span className="mr-auto">{title}</span>
        {series.map(({ name, colour }) => (
          <span key={name} className="flex items-center gap-1.5 font-normal">
            <span className="size-2 rounded-xs" style={{ background: colour }} />
            {name}
          </span>
        ))}
      </figcaption>
      {children}
    </figure>
  );
}
