import { count } from '@emend/core/plain-words';
import { MAX_REPORTED_CELLS, type View } from '@emend/core/view';
import { useState } from 'react';
import { SelectField, TextField } from '@/controls/fields';
import { FormDialog } from '@/controls/form-dialog';
import { MAX_NOTE_LENGTH } from '@/controls/note-dialog';
import { Notice } from '@/controls/states';
import type { LoadedRows } from '@/grid/use-row-pages';
import { useWrite } from '@/table/use-write';

export function ReportViewDialog(props: {
  view: View;
  loaded: LoadedRows;
  columnId: number;
  onClose: () => void;
}) {
  const { view, onClose } = props;
  // The report is about the rows that were on screen when it was begun.
  const [{ total, version, columns }] = useState(props.loaded);
  const [columnId, setColumnId] = useState(props.columnId);
  const [note, setNote] = useState('');
  const { write, isPending } = useWrite('reportView');
  const isTooMany = total > MAX_REPORTED_CELLS;
  return (
    <FormDialog
      title="Report the cells in these rows"
      action={`Report ${count(total, 'cell')}`}
      disabled={isPending || isTooMany}
      onClose={onClose}
      onSubmit={() => write({ view, columnId, note, rowCount: total, basedOn: version }).then(onClose)}
    >
      {isTooMany && (
        <Notice tone="warn">
          A report can hold at most {count(MAX_REPORTED_CELLS, 'cell')}. Narrow the view, or make it a job.
        </Notice>
      )}
      <SelectField
        label="Which column is wrong?"
        options={columns.map(({ id, title }) => ({ value: id, label: title }))}
        value={columnId}
        onChange={setColumnId}
      />
      <TextField
        label="What is wrong?"
        hint="Whoever repairs the cells will see this."
        autoFocus
        autoComplete="off"
        required
        pattern=".*\S.*"
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={setNote}
      />
    </FormDialog>
  );
}
