import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import { query } from '@/ui/call';

export interface CellAddress {
  readonly columnId: number;
  readonly row: number;
  /** The run whose findings to show, if not the latest. */
  readonly runId?: string;
}

export function useCell(address: CellAddress | undefined) {
  const { id: tableId, stamp } = useTableState();
  return useQuery({
    ...query('getCell', { tableId, columnId: 0, row: 0, ...address }, stamp),
    enabled: address !== undefined,
    placeholderData: keepPreviousData,
  });
}
