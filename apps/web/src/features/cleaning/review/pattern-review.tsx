import { counted, figure, sureness } from '@emend/text/words';
import { useEffect, useEffectEvent } from 'react';
import { CellPanelSlot } from '@/features/tables/cell/panel-slot';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { Badge } from '@/ui/badge';
import { Button } from '@/ui/button';
import { ChangeChecklist } from '@/ui/cell/change-checklist';
import { Confidence } from '@/ui/cell/confidence';
import { PANEL_CLASS } from '@/ui/cell/panel-section';
import { Kbd } from '@/ui/kbd';
import { AnswerButton, Meanwhile, Question } from '@/ui/question';
import { Pending } from '@/ui/states';
import type { Column } from '@/ui/table';
import { kindTitle } from './kinds';
import { useMembers } from './use-members';
import type { Pattern } from './use-review-queue';

const ORDERS = { typical: 'Typical first', oddest: 'Oddest first' };

/** A pattern gains or loses a few cells with most runs, which is not worth a word. */
const NOTABLY_FEWER = 0.9;

const GROUNDS: Column<{ reason: string; confidence: number }>[] = [
  {
    title: 'Why',
    className: '@3xl:table-cell hidden w-1/3 text-muted text-xs [&:is(td)]:leading-5',
    text: ({ reason }) => reason,
  },
  {
    title: 'Confidence',
    className: 'w-26 text-muted max-sm:hidden',
    cell: ({ confidence }) => <Confidence value={confidence} />,
  },
];

interface Props {
  pattern: Pattern;
  /** What a newer run makes of the pattern, if there has been one. */
  latest?: { cellCount: number; version: number };
  onNext: () => void;
  onRefresh: () => void;
  /** The pattern has been dealt with, as of this version. */
  onDone: (version: number) => void;
}

export function PatternReview({ pattern: held, latest, onNext, onRefresh, onDone }: Props) {
  const { columnId, columnTitle, pattern, runId } = held;
  const { write, isPending } = useWrite('decideProposals');
  const {
    members,
    proposals,
    page,
    order,
    setOrder,
    activeRow,
    activate,
    unticked,
    toggle,
    tickAll,
    tickedCount,
  } = useMembers(held, { isPaused: isPending });
  const { cellCount, sureCount, confidence } = page?.cellCount ? page : held;
  const isOutdated =
    latest &&
    (members.isError ||
      (latest.version === page?.seen.basedOn && latest.cellCount < NOTABLY_FEWER * cellCount));
  // The reviewer has edited its last cell. If someone else has, it stays until that has been read.
  const emptiedAt = page?.cellCount === 0 && !page.decidedBy ? page.seen.basedOn : undefined;
  const leave = useEffectEvent(onDone);
  useEffect(() => {
    if (emptiedAt !== undefined) leave(emptiedAt);
  }, [emptiedAt]);

  const isProtected = useTableState().columns.some(({ id, isProtected }) => id === columnId && isProtected);
  const question = page && (isProtected ? activeRow : pattern);
  const isEmpty = page !== undefined && tickedCount === 0;
  async function decide(verdict: 'accept' | 'reject') {
    // In a protected column, each repair is looked at.
    const only = isProtected && verdict === 'accept' ? [activeRow ?? -1] : undefined;
    const saved =
      page && (await write({ ...page.seen, columnId, pattern, only, except: [...unticked], verdict }));
    if (saved && !only) {
      tickAll();
      onDone(saved.version);
    }
    return saved;
  }

  return (
    <>
      <section aria-label="Pattern" className="flex min-w-0 flex-1 flex-col">
        <div className="flex flex-wrap items-end gap-x-4 gap-y-2 px-4 pt-5 pb-3 sm:px-6">
          <div className="min-w-0 flex-1 basis-64">
            <p className="mb-1.5 flex gap-1.5">
              <Badge tone={held.isTidying ? 'plain' : 'accent'}>{kindTitle(held.isTidying)}</Badge>
              {sureCount === cellCount ? (
                <Badge tone="good">Sure</Badge>
              ) : (
                <Badge tone="warn">
                  {sureCount === 0
                    ? 'Only suggested'
                    : `${figure(sureCount)} sure, ${figure(cellCount - sureCount)} only suggested`}
                </Badge>
              )}
            </p>
            <h2 className="wrap-anywhere line-clamp-3 font-semibold text-xl">{pattern}</h2>
            <p className="text-muted">
              {counted(cellCount, 'cell')} in {columnTitle}, with a mean confidence of {sureness(confidence)}
            </p>
          </div>
          <div className="flex gap-0.5">
            {(Object.keys(ORDERS) as (keyof typeof ORDERS)[]).map((choice) => (
              <Button
                key={choice}
                small
                look="quiet"
                aria-pressed={order === choice}
                onClick={() => setOrder(choice)}
              >
                {ORDERS[choice]}
              </Button>
            ))}
          </div>
        </div>
        <div className="@container flex min-h-0 flex-1 flex-col overflow-auto">
          {members.data ? (
            <ChangeChecklist
              label="Proposals"
              titles={{ before: 'Now', after: 'Proposed' }}
              changes={proposals}
              moreColumns={GROUNDS}
              activeRow={activeRow}
              unticked={unticked}
              onActivate={activate}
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
        {page?.decidedBy ? (
          <Meanwhile text={`${page.decidedBy} has decided these cells meanwhile.`}>
            <Button small hotkey="l" onClick={() => onDone(page.seen.basedOn)}>
              Next pattern
            </Button>
          </Meanwhile>
        ) : (
          isOutdated && (
            <Meanwhile
              text={
                latest.cellCount === 0
                  ? 'Emend has learnt more, and no longer proposes this.'
                  : `Emend has learnt more, and now proposes this for ${counted(latest.cellCount, 'cell')}.`
              }
            >
              <Button small hotkey="l" onClick={onRefresh}>
                Show the latest
              </Button>
            </Meanwhile>
          )
        )}
        <div className="action-bar max-sm:*:grow flex min-h-14 flex-wrap items-center justify-end gap-2 px-4 py-2 sm:px-6">
          <span className="mr-auto flex items-center gap-1.5 whitespace-nowrap text-muted touch:hidden">
            <Kbd keys="x" /> to untick
          </span>
          <Button look="quiet" hotkey="u" onClick={onNext}>
            Unsure
          </Button>
          <Question id={question}>
            <AnswerButton hotkey="n" disabled={isEmpty} onAnswer={() => decide('reject')}>
              Reject {figure(page ? tickedCount : cellCount)}
            </AnswerButton>
            <AnswerButton look="primary" hotkey="y" disabled={isEmpty} onAnswer={() => decide('accept')}>
              Accept {isProtected ? 'this cell' : figure(page ? tickedCount : cellCount)}
            </AnswerButton>
          </Question>
        </div>
      </section>
      {activeRow === undefined ? (
        <div className={PANEL_CLASS} />
      ) : (
        <CellPanelSlot address={{ columnId, row: activeRow, runId: runId ?? undefined }} place="review" />
      )}
    </>
  );
}
