'use client';

import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useMemo } from 'react';
import { GoneOrPending } from '@/features/tables/datasets/gone-or-pending';
import { query } from '@/ui/call';
import { whyGone } from '@/ui/failures';
import { TableContext } from './table-context';

const RETRY_MS = 3000;

/** Follows a table, so that all that is shown of it shows the same moment. `above` stands over a wait or a failure. */
export function TableProvider(props: { tableId: string; above?: ReactNode; children: ReactNode }) {
  const status = useQuery({
    ...query('getTable', { tableId: props.tableId }),
    refetchInterval: ({ state }) => state.data?.pollMs ?? RETRY_MS,
  });
  const { data, error } = status;
  const isOffline = error !== null;
  const table = useMemo(
    () => data && { ...data, isOffline, stamp: `${data.version}/${data.runId}`, href: `/tables/${data.id}` },
    [data, isOffline],
  );
  if (table && !whyGone(error)) return <TableContext value={table}>{props.children}</TableContext>;
  return (
    <>
      {props.above}
      <GoneOrPending of={status} />
    </>
  );
}
