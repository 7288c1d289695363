import { figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Change } from '@/ui/cell/change';
import { Pager, pageAt } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { CellLink } from './cell-link';

type Cell = Output<'listChangesetCells'>['cells'][number];

const VERBS: Record<Cell['kind'], string> = {
  applied: 'Changed',
  rejected: 'Repair rejected',
  confirmed: 'Confirmed',
  reported: 'Marked wrong',
  undone: 'Undone',
  flagged: 'Flagged',
  proposed: 'Repair proposed',
  overturned: 'Repair overturned',
  returned: 'Repair sent back',
  withdrawn: 'Withdrawn',
  reloaded: 'Reloaded',
};

export function ChangesetCells({ version }: { version: number }) {
  const { id: tableId } = useTableState();
  const [page, setPage] = useState(1);
  const status = useQuery({
    ...query('listChangesetCells', { tableId, version, ...pageAt(page) }),
    placeholderData: keepPreviousData,
  });
  if (!status.data) return <Pending of={status} />;
  return (
    <>
      <table className="list-table table-fixed">
        <thead>
          <tr>
            <th className="w-64">Cell</th>
            <th className="w-48">Decision</th>
            <th>Value</th>
          </tr>
        </thead>
        <tbody>
          {status.data.cells.map((cell) => (
            <tr key={`${cell.columnId}/${cell.row}`} className="align-top">
              <td className="truncate">
                <CellLink cell={cell} at={version} />
              </td>
              <td className="text-muted">
                {cell.twinRow === null ? VERBS[cell.kind] : `Copied from row ${figure(cell.twinRow + 1)}`}
              </td>
              <td className="wrap-anywhere">
                {cell.after === null ? (
                  <CellText value={cell.before} />
                ) : (
                  <Change before={cell.before} after={cell.after} />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <Pager label="Pages of cells" page={page} total={status.data.total} onChange={setPage} />
    </>
  );
}
