import { figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Pager, pageAt } from '@/ui/pager';
import { Pending } from '@/ui/states';
import { Table } from '@/ui/table';
import { Tabs } from '@/ui/tabs';
import type { WriteBack } from './words';

type Cell = Output<'listWriteBackCells'>['cells'][number];
type Show = 'written' | 'already' | 'conflicts';

const PAGE_SIZE = 10;

const Value = ({ value }: { value: string | null }) =>
  value === null ? <span className="text-muted italic">null</span> : <CellText value={value} />;

function obstacleOf(cell: Cell) {
  if (cell.status === 'conflict') {
    return (
      <>
        It now holds{' '}
        <span className="font-medium">
          <Value value={cell.found} />
        </span>
      </>
    );
  }
  if (cell.status === 'refused') return cell.reason;
  return cell.status === 'missing' ? 'The row has gone' : 'Several rows have this key';
}

export function WriteBackCells({
  writeBack: { id, action },
  summary,
}: {
  writeBack: WriteBack;
  summary: NonNullable<WriteBack['summary']>;
}) {
  const { id: tableId } = useTableState();
  const [{ show, page }, setShown] = useState<{ show: Show; page: number }>({
    show: summary.conflictCount > 0 ? 'conflicts' : 'written',
    page: 1,
  });
  const list = useQuery({
    ...query('listWriteBackCells', { tableId, writeBackId: id, show, ...pageAt(page, PAGE_SIZE) }),
    placeholderData: keepPreviousData,
  });
  const tabs = [
    {
      value: 'written',
      title: action === 'check' ? 'To write' : 'Written',
      badge: figure(summary.counts.written ?? 0),
    },
    { value: 'already', title: 'Already so', badge: figure(summary.counts.already ?? 0) },
    { value: 'conflicts', title: 'Conflicts', badge: figure(summary.conflictCount) },
  ] as const;
  const wraps = 'wrap-anywhere';
  return (
    <Tabs label="Cells" value={show} tabs={tabs} onChange={(show) => setShown({ show, page: 1 })}>
      {list.data ? (
        <>
          <Table
            rows={list.data.cells}
            empty="None."
            columns={[
              { title: list.data.key.join(', '), className: wraps, cell: ({ key }) => key.join(', ') },
              { title: 'Column', className: wraps, cell: ({ column }) => column },
              { title: 'From', className: wraps, cell: ({ was }) => <Value value={was} /> },
              { title: 'To', className: wraps, cell: ({ now }) => <Value value={now} /> },
              show === 'conflicts' &&
                !list.isPlaceholderData && {
                  title: 'Left alone, because',
                  className: wraps,
                  cell: obstacleOf,
                },
            ]}
          />
          <Pager
            label="Pages of cells"
            page={page}
            pageSize={PAGE_SIZE}
            total={list.data.count}
            onChange={(page) => setShown({ show, page })}
          />
        </>
      ) : (
        <Pending of={list} />
      )}
    </Tabs>
  );
}
