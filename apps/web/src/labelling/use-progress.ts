import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { query } from '@/client/call';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';

export type Progress = Output<'getProgress'>;

export function useProgress(): Progress | undefined {
  const { id: tableId, stamp, method } = useTableState();
  return useQuery({
    ...query('getProgress', { tableId }, `${stamp}/${method}`),
    placeholderData: keepPreviousData,
  }).data;
}
