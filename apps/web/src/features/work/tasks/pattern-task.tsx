import { sampleSizeFor, wrongShareBound } from '@emend/policy';
import { counted, figure } from '@emend/text/words';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useDrafts } from '@/features/tables/table/use-drafts';
import { useWrite } from '@/features/tables/table/use-write';
import { Comments } from '@/features/work/comments/comments';
import { VerdictButtons } from '@/features/work/validation/verdict-buttons';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { ChangeChecklist } from '@/ui/cell/change-checklist';
import { toggled } from '@/ui/fields';
import { Kbd } from '@/ui/kbd';
import { AnswerButton } from '@/ui/question';
import { Notice } from '@/ui/states';
import { useKey } from '@/ui/use-key';
import { Part } from './evidence';
import { TaskFrame, type TaskProps } from './task-frame';

const SAMPLE_STEP = 25;
const GOOD_BOUND = 0.05;

/** Many cells that one look can judge. Unticked ones stay in the task, and come up again by themselves. */
export function PatternTask(props: TaskProps) {
  const { held } = props;
  const { id: taskId, kind, pattern, columnTitle, cellCount, version } = held.task;
  const { draftOf, keep, discard } = useDrafts<{ id: string; sampleSize: number; except: number[] }>('tasks');
  const id = `${taskId}/${cellCount}`;
  const draft = draftOf(id) ?? { id, sampleSize: held.task.sample.length, except: [] };
  const { sampleSize, except } = draft;
  const onAnswered: TaskProps['onAnswered'] = (saved) => {
    if (saved) discard(id);
    return props.onAnswered(saved);
  };
  const [active, setActive] = useState(0);
  const latest = useQuery({ ...query('getTask', { taskId, sampleSize }), placeholderData: keepPreviousData });
  const { sample, comments } = latest.data?.cellCount === cellCount ? latest.data : held.task;
  const [repair, judge] = [useWrite('repairPattern'), useWrite('judgePattern')];
  const toggle = (row: number) => keep({ ...draft, except: toggled(except, row, !except.includes(row)) });
  useKey('down', () => setActive(Math.min(active + 1, sample.length - 1)));
  useKey('up', () => setActive(Math.max(active - 1, 0)));
  useKey('x', () => toggle(sample[active].row));
  const ticked = cellCount - except.length;
  const disabled = ticked === 0;
  const seen = { taskId, except, basedOn: version };
  const actions =
    kind === 'repair' ? (
      <>
        <AnswerButton
          look="primary"
          hotkey="y"
          disabled={disabled}
          onAnswer={() => repair.write({ ...seen, take: 'new' }).then(onAnswered)}
        >
          Accept {figure(ticked)}
        </AnswerButton>
        <AnswerButton
          hotkey="n"
          disabled={disabled}
          onAnswer={() => repair.write({ ...seen, take: 'old' }).then(onAnswered)}
        >
          Keep the old values
        </AnswerButton>
      </>
    ) : (
      <VerdictButtons
        {...{ hasKeys: true, newValueCount: 1, what: figure(ticked), disabled }}
        onAnswer={(answer) =>
          judge.write({ ...seen, ...answer, inspected: sample.map(({ row }) => row) }).then(onAnswered)
        }
      />
    );
  const bound = wrongShareBound({ size: cellCount, sampled: sample.length, wrong: except.length });
  const enough = sampleSizeFor({ size: cellCount, bound: GOOD_BOUND, wrong: except.length });
  const isWhole = sample.length === cellCount;
  return (
    <TaskFrame
      {...props}
      title={pattern ?? `${counted(cellCount, 'repair')} in ${columnTitle}`}
      row={sample[active]?.row}
      actions={actions}
    >
      <Part
        title={
          isWhole
            ? `All ${figure(cellCount)} cells in ${columnTitle}`
            : `${figure(sample.length)} of ${figure(cellCount)} cells in ${columnTitle}, drawn at random`
        }
      >
        <ChangeChecklist
          label="Cells"
          titles={{ before: 'Old value', after: 'New value' }}
          changes={sample}
          activeRow={sample[active]?.row}
          unticked={new Set(except)}
          onActivate={(row) => setActive(sample.findIndex((cell) => cell.row === row))}
          onToggle={toggle}
        />
        <div className="mt-1 flex items-center gap-1.5 text-muted">
          Untick a cell to decide it on its own. <Kbd keys="x" />
          {!isWhole && (
            <Button
              small
              hotkey="m"
              className="ml-auto"
              onClick={() => keep({ ...draft, sampleSize: Math.min(sampleSize + SAMPLE_STEP, 2000) })}
            >
              Show more
            </Button>
          )}
        </div>
        {!isWhole && (
          <Notice tone="info">
            With {except.length === 0 ? 'no fault' : counted(except.length, 'fault')} in these{' '}
            {figure(sample.length)}, at most {Math.ceil(100 * bound)}% of the pattern is wrong, at 95%
            confidence.
            {enough !== null &&
              enough > sample.length &&
              ` Look at ${figure(enough)} for ${100 * GOOD_BOUND}%.`}
          </Notice>
        )}
      </Part>
      <Part title="Comments on this task">
        <Comments on={{ taskId }} comments={comments} />
      </Part>
    </TaskFrame>
  );
}
