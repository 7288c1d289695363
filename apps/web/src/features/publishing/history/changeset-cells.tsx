import { figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Pager, usePages } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { CellLink } from './cell-link';

type Cell = Output<'listChangesetCells'>['cells'][number];

const VERBS: Record<Cell['kind'], string> = {
  applied: 'Changed',
  rejected: 'Repair rejected',
  confirmed: 'Confirmed',
  reported: 'Marked wrong',
  undone: 'Undone or redone',
  flagged: 'Flagged',
  proposed: 'Repair proposed',
  overturned: 'Repair overturned',
  returned: 'Repair sent back',
  withdrawn: 'Withdrawn',
  reloaded: 'Reloaded',
  reshaped: 'Changed by the step',
};

export function ChangesetCells({ version }: { version: number }) {
  const { id: tableId } = useTableState();
  const pages = usePages<Output<'listChangesetCells'>>();
  const status = useQuery({
    ...query('listChangesetCells', { tableId, version, ...pages.input }),
    placeholderData: keepPreviousData,
  });
  if (!status.data) return <Pending of={status} />;
  if (status.data.total === 0) return <p className="text-muted">It changed no cell’s value.</p>;
  return (
    <>
      <Table<Cell>
        className="table-fixed [&_td]:align-top"
        rows={status.data.cells}
        columns={[
          {
            title: 'Cell',
            className: 'w-64 truncate',
            cell: (cell) => <CellLink cell={cell} at={version} />,
          },
          {
            title: 'Decision',
            className: 'w-48 text-muted',
            cell: ({ kind, twinRow }) =>
              twinRow === null ? VERBS[kind] : `Copied from row ${figure(twinRow + 1)}`,
          },
          {
            title: 'Value',
            className: 'wrap-anywhere',
            cell: ({ before, after }) =>
              after === null ? <CellText value={before} /> : <Change {...{ before, after }} />,
          },
        ]}
      />
      <Pager label="Pages of cells" total={status.data.total} {...pages.of(status)} />
    </>
  );
}
