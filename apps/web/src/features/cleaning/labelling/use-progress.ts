import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';

export type Progress = Output<'getProgress'>;

export function useProgress(): Progress | undefined {
  const { id: tableId, stamp, method } = useTableState();
  return useQuery({
    ...query('getProgress', { tableId }, `${stamp}/${method}`),
    placeholderData: keepPreviousData,
  }).data;
}
