import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';

export type Load = Output<'listLoads'>['loads'][number];

export type Comparison = NonNullable<Load['comparison']>;

export function useLoads() {
  const { id: tableId, loadStamp } = useTableState();
  const status = useQuery({
    ...query('listLoads', { tableId }, loadStamp),
    placeholderData: keepPreviousData,
  });
  return { status, inForce: status.data?.loads.find(({ isInForce }) => isInForce) };
}
