import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { cellHref } from '@/features/tables/table/cell-href';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Link } from '@/ui/link';
import { Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';

const LIMIT = 10;

/** The flags and proposals in the cells that the file in force brought. */
export function OpenCells() {
  const { id: tableId, stamp, run } = useTableState();
  const status = useQuery({
    ...query('listLoadedFindings', { tableId, limit: LIMIT }, stamp),
    placeholderData: keepPreviousData,
  });
  const { cells = [], total = 0 } = status.data ?? {};
  return (
    <Section
      title="New, and needs a person"
      text={total > 0 && `Flags and proposals in ${counted(total, 'cell')} that this file added or changed.`}
    >
      {!status.data ? (
        <Pending of={status} />
      ) : (
        <Table
          className="table-fixed [&_td]:align-top"
          rows={cells}
          empty={
            run.isActive
              ? 'Looking for errors in the new cells…'
              : 'Nothing is open in the cells that this file added or changed.'
          }
          columns={[
            {
              title: 'Cell',
              className: 'wrap-anywhere w-52',
              cell: ({ columnId, row, title }) => (
                <Link href={cellHref({ tableId, columnId, row })} className="text-accent underline">
                  {title}, row {figure(row + 1)}
                </Link>
              ),
            },
            {
              title: 'Value',
              className: 'wrap-anywhere',
              cell: ({ value, proposal }) =>
                proposal === null ? <CellText value={value} /> : <Change before={value} after={proposal} />,
            },
            { title: 'Why', className: 'wrap-anywhere text-muted', cell: ({ reason }) => reason },
          ]}
        />
      )}
      {total > cells.length && (
        <p className="text-muted">
          and {figure(total - cells.length)} more, which appear here as these are settled
        </p>
      )}
    </Section>
  );
}
