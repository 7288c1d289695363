import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import type { Input } from '@/server/calls';
import { call } from '@/ui/call';
import { toggled } from '@/ui/fields';
import { useKey } from '@/ui/use-key';
import { keyOf, type Pattern } from './use-review-queue';
import { useUnticked } from './use-unticked';

type Order = Input<'listProposals'>['order'];

/** A pattern's cells, the active one and the unticked ones. They follow the ledger, and ignore newer runs. */
export function useMembers(held: Pattern, { isPaused }: { isPaused: boolean }) {
  const { runId, columnId, pattern, listedAt } = held;
  const { id: tableId, version } = useTableState();
  const [order, setOrder] = useState<Order>('typical');
  const { draftOf, keep, discard } = useUnticked();
  const id = keyOf(held);
  const unticked = new Set(draftOf(id)?.rows);
  const [chosen, setChosen] = useState<{ row?: number; at: number }>({ at: 0 });
  const input = { tableId, runId, columnId, pattern, order };
  const members = useInfiniteQuery({
    queryKey: ['listProposals', input],
    queryFn: ({ pageParam: offset }) =>
      call('listProposals', { ...input, offset, listedAt, unticked: [...unticked] }),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const page = members.data?.pages[0];
  // Fetching again under the same key keeps every page that has been opened.
  const { refetch, isFetching, isError } = members;
  const isBehind = page !== undefined && page.seen.basedOn < version && !isPaused && !isFetching && !isError;
  useEffect(() => {
    if (isBehind) void refetch();
  }, [isBehind, refetch]);

  const proposals = members.data?.pages.flatMap((loaded) => loaded.proposals) ?? [];
  const found = proposals.findIndex(({ row }) => row === chosen.row);
  // A cell that has been edited leaves the list, and the one after it takes its place.
  const at = found >= 0 ? found : Math.min(chosen.at, proposals.length - 1);
  const activeRow = proposals.at(at)?.row;
  const choose = (index: number) => proposals[index] && setChosen({ row: proposals[index].row, at: index });
  const toggle = (row: number) =>
    keep({ id, columnId, rows: toggled([...unticked], row, !unticked.has(row)) });
  useKey('down', () => choose(at + 1));
  useKey('up', () => choose(at - 1));
  useKey('x', () => activeRow !== undefined && toggle(activeRow));

  return {
    members,
    proposals,
    page,
    order,
    activeRow,
    unticked,
    toggle,
    tickAll: () => discard(id),
    tickedCount: page ? page.cellCount - [...unticked].filter((row) => !page.closed.includes(row)).length : 0,
    activate: (row: number) => choose(proposals.findIndex((proposal) => proposal.row === row)),
    setOrder(choice: Order) {
      setOrder(choice);
      setChosen({ at: 0 });
    },
  };
}
