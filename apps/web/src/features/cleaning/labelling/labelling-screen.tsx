'use client';
import { LABEL_GOAL } from '@emend/core/methods';
import { counted, figure } from '@emend/text/words';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useRunActions } from '@/features/cleaning/runs/use-run-actions';
import { useTableState } from '@/features/tables/table/table-context';
import { Button, LinkButton } from '@/ui/button';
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
  const { hand, form, labelledCount, isSending, isRevisiting } = labelling;
  const { start } = useRunActions();
  const { labelCount } = useTableState();
  // Someone who comes back after reaching the goal has come to label more.
  const [wantsMore, setWantsMore] = useState(labelCount >= goal);
  const back = (
    <Button repeats hotkey="b" disabled={!labelling.back} onClick={labelling.back}>
      Back
    </Button>
  );

  if (!hand.data) return <Pending of={hand} />;
  if (labelledCount >= goal && !wantsMore && !isRevisiting) {
    return (
      <Finished title={`${counted(labelledCount, 'row')} labelled`} isSending={isSending}>
        {back}
        <Button hotkey="m" onClick={() => setWantsMore(true)}>
          Label more
        </Button>
      </Finished>
    );
  }
  if (form?.data) {
    const { row, mayWithdraw } = form.data;
    const { openAt } = labelling;
    return (
      <RowForm
        key={`${row}/${openAt}`}
        row={form.data}
        openAt={openAt}
        firstLabels={labelling.firstLabels(form.data)}
        onSubmit={labelling.submit}
      >
        {back}
        <Button hotkey="s" onClick={() => (isRevisiting ? labelling.resume() : labelling.skip(row))}>
          {isRevisiting ? 'Leave as it was' : 'Skip'}
        </Button>
        {mayWithdraw && (
          <Button look="quiet" onClick={() => labelling.withdraw(row)}>
            Withdraw the label
          </Button>
        )}
      </RowForm>
    );
  }
  if (form?.error && isRevisiting) {
    return (
      <Failure message={form.error.message} retry={form.refetch}>
        <Button onClick={labelling.resume}>Go on to the next row</Button>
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
