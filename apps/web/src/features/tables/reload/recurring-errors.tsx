import { counted } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { cellHref } from '@/features/tables/table/cell-href';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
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
      ) : (
        <Table
          className="table-fixed [&_td]:align-top"
          rows={kinds}
          empty="This file has none of the errors that were fixed before it."
          columns={[
            { title: 'Column', className: 'w-40 font-medium', text: ({ title }) => title },
            {
              title: 'Fix',
              className: 'wrap-anywhere',
              cell: ({ columnId, pattern, examples }) => (
                <>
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
                </>
              ),
            },
            { title: 'Cells', className: 'w-20', figure: (kind) => kind.cellCount },
            { title: 'Of them new', className: 'w-28', figure: (kind) => kind.cellCount - kind.carriedCount },
            {
              title: 'First fixed',
              className: 'w-52',
              figure: ({ fileCount, firstFixedAt }) => (
                <>
                  {counted(fileCount, 'file')} ago
                  <span className="block text-muted text-xs">
                    <Time at={firstFixedAt} />
                  </span>
                </>
              ),
            },
          ]}
        />
      )}
      {kindCount > kinds.length && (
        <p className="text-muted">and {counted(kindCount - kinds.length, 'rarer kind')}</p>
      )}
    </Section>
  );
}
