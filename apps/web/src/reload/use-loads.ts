import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { query } from '@/client/call';
import type { Output } from '@/server/calls';
import { useTableState } from '@/table/table-context';

export type Load = Output<'listLoads'>['loads'][number];

export function useLoads() {
  const { id: tableId, loadStamp } = useTableState();
  const status = useQuery({
    ...query('listLoads', { tableId }, loadStamp),
    placeholderData: keepPreviousData,
  });
  return { status, inForce: status.data?.loads.find(({ isInForce }) => isInForce) };
}
