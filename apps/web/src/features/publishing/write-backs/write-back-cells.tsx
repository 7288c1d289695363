import { figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { CellText } from '@/ui/cell/cell-text';
import { Pager, usePages } from '@/ui/pager';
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
  const [show, setShow] = useState<Show>(summary.conflictCount > 0 ? 'conflicts' : 'written');
  const pages = usePages<Output<'listWriteBackCells'>>(PAGE_SIZE);
  const list = useQuery({
    ...query('listWriteBackCells', { tableId, writeBackId: id, show, ...pages.input }),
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
    <Tabs
      label="Cells"
      value={show}
      tabs={tabs}
      onChange={(show) => {
        setShow(show);
        pages.restart();
      }}
    >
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
          <Pager label="Pages of cells" total={list.data.count} {...pages.of(list)} />
        </>
      ) : (
        <Pending of={list} />
      )}
    </Tabs>
  );
}
