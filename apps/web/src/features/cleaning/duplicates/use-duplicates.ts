import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { query } from '@/ui/call';
import { isRefusal } from '@/ui/failures';

export type Duplicates = Output<'getDuplicates'>;
export type Pair = [number, number];

const POLL_MS = 400;

/** The finder's results. The pair in question stays the same, whatever runs and other people do, until it is let go. */
export function useDuplicates(limit: number) {
  const { id: tableId, version } = useTableState();
  /** With the answer that it had when it came on screen. */
  const [held, hold] = useState<{ pair: Pair; seen: Duplicates['answer'] }>();
  const result = useQuery({
    ...query('getDuplicates', { tableId, limit, pair: held?.pair }, `${version}`),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => (state.data?.run?.isActive ? POLL_MS : false),
  });
  const rows = result.data?.question?.map(({ row }) => row) as Pair | undefined;
  if (!held && rows && !result.isPlaceholderData) hold({ pair: rows, seen: null });
  // A new file has taken one of its rows away.
  if (held && isRefusal(result.error)) hold(undefined);
  return { result, hold, held: `${held?.pair}` === `${rows}` ? held : undefined };
}
