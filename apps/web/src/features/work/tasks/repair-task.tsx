import { counted } from '@emend/text/words';
import { useState } from 'react';
import { EditWarnings } from '@/features/cleaning/rules/edit-warnings';
import { ValueEditor } from '@/features/tables/cell/value-editor';
import { useDrafts } from '@/features/tables/table/use-drafts';
import { useWrite } from '@/features/tables/table/use-write';
import { Button } from '@/ui/button';
import { CellText } from '@/ui/cell/cell-text';
import { Change, changeSides } from '@/ui/cell/change';
import { AnswerButton, useQuestion } from '@/ui/question';
import { Choices, Evidence, Part, sourceOf, ValueBox } from './evidence';
import { TaskFrame, type TaskProps } from './task-frame';
import type { Held } from './use-work';

/** What programs propose, then what people suggest, then the value before a program's repair and the column's usual ones. */
function choicesFor({ task, cell }: Held) {
  const { value, openProposals, openFlags, proposal, subject } = cell;
  const offers = [
    ...openProposals.map((entry) => ({ value: entry.value, source: sourceOf(openProposals, entry.value) })),
    ...openFlags.flatMap(({ suggestion, author }) =>
      suggestion === null ? [] : { value: suggestion, source: `${author} suggests this` },
    ),
    ...(proposal ? [{ value: proposal.after, source: proposal.reason }] : []),
    { value: subject.oldValue, source: 'What it said before' },
    ...task.common.map((common) => ({
      value: common.value,
      source: `In ${counted(common.count, 'row')} of this column`,
    })),
  ];
  return offers
    .filter(
      (offer, at) => offer.value !== value && offers.findIndex((other) => other.value === offer.value) === at,
    )
    .map((offer) => ({ ...offer, shown: changeSides(value, offer.value).after }));
}

export function RepairTask(props: TaskProps) {
  const { held, onAnswered } = props;
  const { columnId, row, columnTitle, value, version, subject } = held.cell;
  const { id } = held.task;
  const { draftOf, keep, discard } = useDrafts<{ id: number; text: string }>('repairs');
  // What has been saved is no longer kept, but stays on screen until the next task comes.
  const [draft, show] = useState(draftOf(id)?.text);
  function setDraft(text: string | undefined) {
    show(text);
    if (text === undefined) discard(id);
    else keep({ id, text });
  }
  const { write } = useWrite('setCell');
  const { give } = useQuestion();
  // If it is refused, what was typed stays for as long as the task does.
  async function save(right: string) {
    const saved = await write({ columnId, row, value: right, basedOn: version });
    if (saved) discard(id);
    return onAnswered(saved);
  }
  const choices = choicesFor(held);
  const actions =
    draft === undefined ? (
      <>
        <Button look="primary" hotkey="e, enter" onClick={() => setDraft(value)}>
          Type the right value
        </Button>
        <AnswerButton hotkey="k" onAnswer={() => save(value)}>
          Keep as it is
        </AnswerButton>
      </>
    ) : (
      <>
        <AnswerButton look="primary" hotkey="mod+enter" onAnswer={() => save(draft)}>
          Save
        </AnswerButton>
        <Button hotkey="escape" onClick={() => setDraft(undefined)}>
          Cancel
        </Button>
      </>
    );
  return (
    <TaskFrame {...props} title={`What should ${columnTitle} be in row ${row + 1}?`} actions={actions}>
      <Part title={subject.kind === 'repair' ? 'It has been changed' : 'It says'}>
        <ValueBox>
          {subject.kind === 'repair' ? (
            <Change before={subject.oldValue} after={value} />
          ) : (
            <CellText value={value} />
          )}
        </ValueBox>
      </Part>
      {draft !== undefined && (
        <Part title="It should say">
          <ValueEditor
            label="Right value"
            value={draft}
            onChange={setDraft}
            onDone={() => give(() => save(draft))}
            onCancel={() => setDraft(undefined)}
          />
          <EditWarnings {...{ columnId, row }} value={draft} />
        </Part>
      )}
      <Evidence cell={held.cell} value={subject.oldValue} />
      {choices.length > 0 && (
        <Part title="Suggestions">
          <Choices choices={choices} onChoose={save} />
        </Part>
      )}
    </TaskFrame>
  );
}
