import { figure } from '@emend/text/words';
import { useQuery } from '@tanstack/react-query';
import { useSearchParams } from 'next/navigation';
import { useEffect, useState } from 'react';
import { toast } from 'sonner';
import { useGridView } from '@/features/tables/explore/use-grid-view';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';
import type { Cursor } from './move-cursor';

/** Where the cursor starts: on the cell that the address names, if any. Undefined while its row is looked for. */
export function useLinkedCell(): Cursor | undefined {
  const { id: tableId, columns } = useTableState();
  const { view, at } = useGridView();
  const params = useSearchParams();
  const [{ columnId, ...link }] = useState({
    view,
    at,
    row: Number(params.get('row')) - 1,
    columnId: Number(params.get('column')),
  });
  const { row } = link;
  const hasRow = Number.isInteger(row) && row >= 0;
  const found = useQuery({ ...query('findRow', { tableId, ...link }), enabled: hasRow, staleTime: 'static' });
  const index = found.data?.index;
  useEffect(() => {
    if (index === null) toast(`Row ${figure(row + 1)} is not among these rows.`, { id: 'row' });
  }, [index, row]);
  if (hasRow && found.isPending) return undefined;
  return {
    index: index ?? 0,
    position: Math.max(
      0,
      columns.findIndex(({ id }) => id === columnId),
    ),
  };
}
