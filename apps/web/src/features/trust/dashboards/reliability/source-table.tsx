import type { Figure } from '@/features/trust/dashboards/cells/figure-params';
import { Sparkline } from '@/features/trust/dashboards/charts/trend-chart';
import { Amount, Interval, Share } from '@/features/trust/dashboards/figures';
import { SourceName } from '@/features/trust/dashboards/source-name';
import type { Output } from '@/server/calls';
import { RankedTable } from './ranked-table';

type Rated = Output<'getReliability'>['sources'][number];

/** `tableId` is for figures that are of one table alone. */
export function SourceTable({ sources, tableId }: { sources: readonly Rated[]; tableId?: string }) {
  const of = ({ id }: Rated, show: Figure['show'], work?: Figure['work']) => ({
    factorId: id,
    tableId,
    show,
    work,
  });
  return (
    <RankedTable
      rows={sources}
      rowKey={({ id }) => id}
      columns={[
        { title: 'Name', className: 'w-full max-w-0', cell: (one) => <SourceName source={one} /> },
        {
          title: 'Quality, and its likely range',
          cell: (one) => <Interval score={one.score} of={of(one, 'outcomes')} />,
        },
        { title: 'Trend', cell: ({ trend }) => <Sparkline trend={trend} /> },
        { title: 'Judged', figure: (one) => <Amount amount={one.score.judged} of={of(one, 'outcomes')} /> },
        { title: 'Finding', figure: (one) => <Share score={one.detect} of={of(one, 'credits', 'detect')} /> },
        {
          title: 'Repairing',
          figure: (one) => <Share score={one.repair} of={of(one, 'credits', 'repair')} />,
        },
        { title: 'Flags', figure: (one) => <Amount amount={one.flagCount} of={of(one, 'flags')} /> },
        { title: 'Repairs', figure: (one) => <Amount amount={one.repairCount} of={of(one, 'repairs')} /> },
      ]}
    />
  );
}
