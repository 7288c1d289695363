import type { ReactNode } from 'react';
import type { Score } from '../figures';

/** The bodies of a table, in which those with few verdicts or none are set apart from the ranking. */
export function RankedRows<Item extends { score: Score }>(props: {
  items: readonly Item[];
  columnCount: number;
  row: (item: Item) => ReactNode;
}) {
  const unranked = props.items.filter(({ score }) => !score.isRanked);
  return (
    <>
      <tbody>{props.items.filter(({ score }) => score.isRanked).map(props.row)}</tbody>
      {unranked.length > 0 && (
        <tbody>
          <tr>
            <th scope="rowgroup" colSpan={props.columnCount} className="bg-panel py-1.5!">
              Too few verdicts to rank
            </th>
          </tr>
          {unranked.map(props.row)}
        </tbody>
      )}
    </>
  );
}
