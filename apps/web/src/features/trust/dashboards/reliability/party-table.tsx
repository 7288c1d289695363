import { Sparkline } from '@/features/trust/dashboards/charts/trend-chart';
import { Amount, Interval, Share } from '@/features/trust/dashboards/figures';
import { PartyName } from '@/features/trust/dashboards/party-name';
import type { Output } from '@/server/calls';
import { Headings } from '@/ui/headings';
import { RankedRows } from './ranked-rows';

type Rated = Output<'getReliability'>['parties'][number];

function PartyRow({ party, tableId }: { party: Rated; tableId?: string }) {
  const { score, trend, detect, repair, flagCount, repairCount } = party;
  const own = { factorId: party.id, tableId };
  return (
    <tr>
      <td className="w-full max-w-0">
        <PartyName party={party} />
      </td>
      <td>
        <Interval score={score} of={{ ...own, show: 'outcomes' }} />
      </td>
      <td>
        <Sparkline trend={trend} />
      </td>
      <td className="text-right">
        <Amount amount={score.judged} of={{ ...own, show: 'outcomes' }} />
      </td>
      <td className="text-right">
        <Share score={detect} of={{ ...own, show: 'credits', work: 'detect' }} />
      </td>
      <td className="text-right">
        <Share score={repair} of={{ ...own, show: 'credits', work: 'repair' }} />
      </td>
      <td className="text-right">
        <Amount amount={flagCount} of={{ ...own, show: 'flags' }} />
      </td>
      <td className="text-right">
        <Amount amount={repairCount} of={{ ...own, show: 'repairs' }} />
      </td>
    </tr>
  );
}

/** `tableId` is for figures that are of one table alone. */
export const PartyTable = ({ parties, tableId }: { parties: readonly Rated[]; tableId?: string }) => (
  <table className="list-table whitespace-nowrap">
    <Headings
      texts={['Name', 'Quality, and its likely range', 'Trend']}
      figures={['Judged', 'Finding', 'Repairing', 'Flags', 'Repairs']}
    />
    <RankedRows
      items={parties}
      columnCount={8}
      row={(party) => <PartyRow key={party.id} {...{ party, tableId }} />}
    />
  </table>
);
