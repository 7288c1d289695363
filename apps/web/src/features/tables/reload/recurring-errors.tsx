import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { cellHref } from '@/features/tables/table/cell-href';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Placeholder, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Time } from '@/ui/time';

export function RecurringErrors() {
  const { id: tableId, version } = useTableState();
  const status = useQuery({
    ...query('listRecurring', { tableId }, `${version}`),
    placeholderData: keepPreviousData,
  });
  const { kinds = [], kindCount = 0, cellCount = 0 } = status.data ?? {};
  return (
    <Section
      title="Errors that keep coming back"
      text={
        cellCount > 0 &&
        `In ${counted(cellCount, 'cell')}, this file repeats errors that were fixed before. Only the source can end that.`
      }
    >
      {!status.data ? (
        <Pending of={status} />
      ) : kinds.length === 0 ? (
        <Placeholder>This file has none of the errors that were fixed before it.</Placeholder>
      ) : (
        <table className="list-table table-fixed [&_td]:align-top">
          <thead>
            <tr>
              <th className="w-40">Column</th>
              <th>Fix</th>
              <th className="w-20 text-right">Cells</th>
              <th className="w-28 text-right">Of them new</th>
              <th className="w-52 text-right">First fixed</th>
            </tr>
          </thead>
          <tbody>
            {kinds.map(({ columnId, title, pattern, examples, ...kind }) => (
              <tr key={`${columnId}/${examples[0].row}`}>
                <td className="truncate font-medium">{title}</td>
                <td className="wrap-anywhere">
                  {pattern && <p>{pattern}</p>}
                  {examples.map(({ row, ...change }) => (
                    <Link
                      key={row}
                      href={cellHref({ tableId, columnId, row })}
                      className="block w-fit text-muted hover:underline"
                    >
                      <Change {...change} />
                    </Link>
                  ))}
                </td>
                <td className="text-right">{figure(kind.cellCount)}</td>
                <td className="text-right">{figure(kind.cellCount - kind.carriedCount)}</td>
                <td className="text-right">
                  {counted(kind.fileCount, 'file')} ago
                  <span className="block text-muted text-xs">
                    <Time at={kind.firstFixedAt} />
                  </span>
                </td>
              </tr>
            ))}
          </tbody>
        </table>
      )}
      {kindCount > kinds.length && (
        <p className="text-muted">and {counted(kindCount - kinds.length, 'rarer kind')}</p>
      )}
    </Section>
  );
}
