'use client';
import { LABEL_GOAL } from '@emend/core/methods';
import { counted, figure } from '@emend/text/words';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRunActions } from '@/features/cleaning/runs/use-run-actions';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';
import { isRefusal } from '@/ui/failures';
import { AnswerButton, Meanwhile, Question } from '@/ui/question';
import { Empty, Failure, Loading, Pending } from '@/ui/states';
import { ProgressPanel } from './progress-panel';
import { RowForm } from './row-form';
import { type Labelling, useLabelling } from './use-labelling';
import { useProgress } from './use-progress';

function Finished({
  title,
  isSending,
  children,
}: {
  title: string;
  isSending: boolean;
  children: ReactNode;
}) {
  const { href, reviewCount, sureCount, run } = useTableState();
  const doubtCount = useProgress()?.doubts.length ?? 0;
  const doubted =
    doubtCount > 0 ? ` First, ${counted(doubtCount, 'answer')} of yours may be worth a second look.` : '';
  const text =
    isSending || run.isActive
      ? 'Emend is learning from your last label.'
      : `Emend is sure of ${counted(sureCount, 'repair')}, and suggests ${figure(reviewCount - sureCount)} more. Nothing changes until you accept.${doubted}`;
  return (
    <Empty icon={<CircleCheck className="text-good" />} title={title} text={text}>
      {children}
      <LinkButton look="primary" hotkey="mod+enter" href={`${href}/review`}>
        Review the repairs
      </LinkButton>
    </Empty>
  );
}

function Work({ labelling, goal }: { labelling: Labelling; goal: number }) {
  const { hand, form, row, labelledCount, isSending, isRevisiting } = labelling;
  const { start } = useRunActions();
  const { labelCount } = useTableState();
  // Someone who comes back after reaching the goal has come to label more.
  const [wantsMore, setWantsMore] = useState(labelCount >= goal);
  // Somebody else's label may reach the goal while this row is on screen.
  const [begun, setBegun] = useState<number>();
  if (labelledCount < goal && begun !== row) setBegun(row);
  const isBusy = row !== undefined && (row === begun || labelling.hasDraft(row));
  const back = (
    <Button repeats hotkey="b" disabled={!labelling.back} onClick={labelling.back}>
      Back
    </Button>
  );

  if (!hand.data) return <Pending of={hand} />;
  if (labelledCount >= goal && !wantsMore && !isRevisiting && !isBusy) {
    return (
      <Finished title={`${counted(labelledCount, 'row')} labelled`} isSending={isSending}>
        {back}
        <Button hotkey="m" onClick={() => setWantsMore(true)}>
          Label more
        </Button>
      </Finished>
    );
  }
  // A row can leave the table while it is on screen.
  if (form?.data && !isRefusal(form.error)) {
    const { row, isLabelled, mayWithdraw } = form.data;
    const { openAt } = labelling;
    const notices = labelling.unsaved.map((unsaved) => (
      <Meanwhile
        key={unsaved}
        text={`Your label of row ${figure(unsaved + 1)} was not saved.${unsaved === row ? ' Save it again.' : ''}`}
      >
        {unsaved !== row && (
          <Button small onClick={() => labelling.revisit({ row: unsaved })}>
            Open it
          </Button>
        )}
      </Meanwhile>
    ));
    return (
      <Question key={`${row}/${openAt}`} id={row}>
        <RowForm
          row={form.data}
          openAt={openAt}
          firstLabels={labelling.labelsOf(form.data)}
          onChange={labelling.change}
          onSubmit={labelling.submit}
          notices={notices}
        >
          {back}
          <AnswerButton
            hotkey="s"
            onAnswer={() => (isLabelled && isRevisiting ? labelling.leave(row) : labelling.skip(row))}
          >
            {isLabelled && isRevisiting ? 'Leave as it was' : 'Skip'}
          </AnswerButton>
          {mayWithdraw && (
            <AnswerButton look="quiet" onAnswer={() => labelling.withdraw(row)}>
              Withdraw the label
            </AnswerButton>
          )}
        </RowForm>
      </Question>
    );
  }
  if (form?.error && row !== undefined) {
    return (
      <Failure message={form.error.message} retry={form.refetch}>
        {isRefusal(form.error) && <Button onClick={() => labelling.leave(row)}>Go on to the next row</Button>}
      </Failure>
    );
  }
  if (form) return <Pending of={form} />;
  const { sampling } = hand.data;
  if (isSending || sampling.isActive) return <Loading text="Choosing the rows that will teach the most…" />;
  if (sampling.state !== 'succeeded')
    return <Failure message={sampling.error ?? 'The next rows were not chosen.'} retry={start} />;
  return (
    <Finished title="No rows are left to label" isSending={false}>
      {back}
    </Finished>
  );
}

export function LabellingScreen() {
  const { rowCount, can } = useTableState();
  const labelling = useLabelling();
  const goal = Math.min(LABEL_GOAL, rowCount);
  return (
    <>
      <Work labelling={labelling} goal={goal} />
      {can.includes('label') && <ProgressPanel labelling={labelling} goal={goal} />}
    </>
  );
}
