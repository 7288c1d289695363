import { count } from '@emend/core/plain-words';
import { keepPreviousData, useInfiniteQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { CellPanel, PANEL_CLASS } from '@/cell/cell-panel';
import { call } from '@/client/call';
import { useKey } from '@/client/use-key';
import { Button } from '@/controls/button';
import { figure, percent } from '@/controls/figures';
import { Kbd } from '@/controls/kbd';
import { Pending } from '@/controls/states';
import { useTableState } from '@/table/table-context';
import { useWrite } from '@/table/use-write';
import type { Pattern } from './pattern-list';
import { ProposalTable } from './proposal-table';

const ORDERS = { typical: 'Typical first', oddest: 'Oddest first' };

interface Props {
  pattern: Pattern;
  /** The run and the version that the pattern was read from. A decision is about exactly those. */
  seen: { runId: string; version: number };
  onNext: () => void;
}

export function PatternReview({
  pattern: { columnId, columnTitle, pattern, cellCount, confidence },
  seen,
  onNext,
}: Props) {
  const { id: tableId } = useTableState();
  const { runId, version } = seen;
  const [order, setOrder] = useState<keyof typeof ORDERS>('typical');
  const [unticked, setUnticked] = useState<ReadonlySet<number>>(new Set());
  const [chosenRow, setChosenRow] = useState<number>();
  const members = useInfiniteQuery({
    queryKey: ['listProposals', seen, columnId, pattern, order],
    queryFn: ({ pageParam: offset }) =>
      call('listProposals', { tableId, runId, columnId, pattern, order, offset }),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    placeholderData: keepPreviousData,
  });
  const proposals = members.data?.pages.flatMap((page) => page.proposals) ?? [];
  const at = Math.max(
    0,
    proposals.findIndex(({ row }) => row === chosenRow),
  );
  const activeRow = proposals.at(at)?.row;

  const toggle = (row: number) =>
    setUnticked(
      (before) => new Set(before.has(row) ? [...before].filter((other) => other !== row) : [...before, row]),
    );
  useKey('down', () => setChosenRow(proposals[at + 1]?.row ?? activeRow));
  useKey('up', () => setChosenRow(proposals[at - 1]?.row ?? activeRow));
  useKey('x', () => activeRow !== undefined && toggle(activeRow));

  const { write, isPending } = useWrite('decideProposals');
  const tickedCount = Math.max(0, cellCount - unticked.size);
  // Nobody can decide what they have not been shown yet.
  const canDecide = proposals.length > 0 && tickedCount > 0 && !isPending;
  async function decide(verdict: 'accept' | 'reject') {
    if (await write({ runId, columnId, pattern, except: [...unticked], verdict, basedOn: version })) onNext();
  }

  return (
    <>
      <section aria-label="Pattern" className="flex min-w-0 flex-1 flex-col">
        <div className="flex items-end gap-4 px-6 pt-5 pb-3">
          <div className="min-w-0 flex-1">
            <h2 className="wrap-anywhere line-clamp-3 font-semibold text-xl">{pattern}</h2>
            <p className="text-muted">
              {count(cellCount, 'cell')} in {columnTitle}, {percent(confidence)} sure on average
            </p>
          </div>
          <div className="flex gap-0.5">
            {(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).map((choice) => (
              <Button
                key={choice}
                small
                look="quiet"
                aria-pressed={order === choice}
                onClick={() => {
                  setOrder(choice);
                  setChosenRow(undefined);
                }}
              >
                {ORDERS[choice]}
              </Button>
            ))}
          </div>
        </div>
        <div className="@container flex min-h-0 flex-1 flex-col overflow-auto">
          {members.data ? (
            <ProposalTable
              proposals={proposals}
              activeRow={activeRow}
              unticked={unticked}
              onActivate={setChosenRow}
              onToggle={toggle}
            />
          ) : (
            <Pending of={members} />
          )}
          {members.hasNextPage && (
            <Button small look="quiet" className="m-3 self-center" onClick={() => members.fetchNextPage()}>
              Show more of the other {figure(cellCount - proposals.length)}
            </Button>
          )}
        </div>
        <div className="flex h-14 shrink-0 items-center gap-2 border-t px-6">
          <span className="mr-auto flex items-center gap-1.5 whitespace-nowrap text-muted">
            <Kbd keys="x" /> to untick
          </span>
          <Button look="quiet" hotkey="u" onClick={onNext}>
            Unsure
          </Button>
          <Button hotkey="n" disabled={!canDecide} onClick={() => decide('reject')}>
            Reject {figure(tickedCount)}
          </Button>
          <Button look="primary" hotkey="y" disabled={!canDecide} onClick={() => decide('accept')}>
            Accept {figure(tickedCount)}
          </Button>
        </div>
      </section>
      {activeRow === undefined ? (
        <div className={PANEL_CLASS} />
      ) : (
        <CellPanel address={{ columnId, row: activeRow }} place="review" />
      )}
    </>
  );
}
