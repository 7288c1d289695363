import { groupBy } from '@emend/table';
import type { ReactNode } from 'react';
import type { Score } from '@/features/trust/dashboards/figures';

function headingOf({ isRanked, judged }: Score): string {
  if (isRanked) return '';
  return judged > 0 ? 'Too few verdicts to rank' : 'Not judged yet';
}

/** The bodies of a table, in which those with few verdicts or none are set apart from the ranking. */
export function RankedRows<Item extends { score: Score }>(props: {
  items: readonly Item[];
  columnCount: number;
  row: (item: Item) => ReactNode;
}) {
  return [...groupBy(props.items, ({ score }) => headingOf(score))].map(([heading, items]) => (
    <tbody key={heading}>
      {heading && (
        <tr>
          <th scope="rowgroup" colSpan={props.columnCount} className="bg-panel py-1.5!">
            {heading}
          </th>
        </tr>
      )}
      {items.map(props.row)}
    </tbody>
  ));
}
