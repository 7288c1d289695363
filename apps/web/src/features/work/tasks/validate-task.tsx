import { Byline, Grounds } from '@/features/tables/cell/cell-history';
import { RestOfRow } from '@/features/tables/cell/rest-of-row';
import { useTableState } from '@/features/tables/table/table-context';
import { useWrite } from '@/features/tables/table/use-write';
import { type Answer, VerdictButtons } from '@/features/work/validation/verdict-buttons';
import { CellText } from '@/ui/cell/cell-text';
import { Change, changeSides } from '@/ui/cell/change';
import { AnswerButton } from '@/ui/question';
import { Choices, Evidence, Part, sourceOf, ValueBox } from './evidence';
import { TaskFrame, type TaskProps } from './task-frame';

export function ValidateTask(props: TaskProps) {
  const { task, cell } = props.held;
  const { columnId, row, columnTitle, version, openProposals } = cell;
  const { oldValue, newValues } = cell.subject;
  const { write } = useWrite('judgeCells');
  const judge = (answer: Answer, columnIds = [columnId]) =>
    write({ row, columnIds, basedOn: version, ...answer }).then(props.onAnswered);
  // One of them may be hidden while the task is open.
  const { columns } = useTableState();
  const checked = task.checkedColumnIds.filter((id) => columns.some((column) => column.id === id));
  const alongside = checked.includes(columnId) ? cell.restOfRow.filter(({ id }) => checked.includes(id)) : [];
  const repair = cell.history.find(({ change, isUndone }) => !isUndone && change?.after === newValues[0]);
  const where = `${columnTitle} in row ${row + 1}`;
  const questions = [
    `Is ${where} right?`,
    `Is this repair of ${where} right?`,
    `Which is right for ${where}?`,
  ];
  const actions = (
    <>
      <VerdictButtons hasKeys newValueCount={newValues.length} onAnswer={judge} />
      {alongside.length > 0 && (
        <AnswerButton hotkey="a" onAnswer={() => judge({ isOldWrong: false }, checked)}>
          All {checked.length} are right
        </AnswerButton>
      )}
    </>
  );
  return (
    <TaskFrame {...props} title={questions[Math.min(newValues.length, 2)]} actions={actions}>
      <Part title={newValues.length === 1 ? 'The repair' : 'It says'}>
        <ValueBox>
          {newValues.length === 1 ? (
            <Change before={oldValue} after={newValues[0]} />
          ) : (
            <CellText value={oldValue} />
          )}
        </ValueBox>
        {newValues.length === 1 && repair && (
          <>
            {repair.reason && <Grounds entry={repair} />}
            {repair.note && <p className="wrap-anywhere">“{repair.note}”</p>}
            <Byline entry={repair} />
          </>
        )}
      </Part>
      {newValues.length > 1 && (
        <Part title="Proposals">
          <Choices
            choices={newValues.map((value) => ({
              value,
              shown: changeSides(oldValue, value).after,
              source: sourceOf(openProposals, value),
            }))}
            onChoose={(chosen) => judge({ isOldWrong: true, isNewRight: true, chosen })}
          />
        </Part>
      )}
      <Evidence cell={cell} value={oldValue} />
      {alongside.length > 0 && (
        <Part title="Also yours to check in this row">
          <RestOfRow cells={alongside} />
        </Part>
      )}
    </TaskFrame>
  );
}
