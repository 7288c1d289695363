import { MAX_CELLS_AT_ONCE, type View } from '@emend/core/view';
import { counted } from '@emend/text/words';
import { useState } from 'react';
import { ColumnField } from '@/features/tables/selection/column-fields';
import { useWrite } from '@/features/tables/table/use-write';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { MAX_NOTE_LENGTH } from '@/ui/note-dialog';
import { Notice } from '@/ui/states';
import { useForm } from '@/ui/use-form';
import type { LoadedRows } from './use-row-pages';

const WORDS = {
  reportView: {
    verb: 'Report',
    title: 'Report the cells in these rows',
    column: 'Which column is wrong?',
    note: 'What is wrong?',
    hint: 'Whoever repairs the cells will see this.',
  },
  confirmView: {
    verb: 'Keep',
    title: 'Keep the cells in these rows as they are',
    column: 'Which column is fine as it is?',
    note: 'Why?',
    hint: 'Optional. The history will show it.',
  },
};

export type ViewAction = keyof typeof WORDS;

export function ViewCellsDialog(props: {
  action: ViewAction;
  view: View;
  loaded: LoadedRows;
  columnId: number;
  onClose: () => void;
}) {
  const { action, view, onClose } = props;
  const words = WORDS[action];
  // It is about the rows that were on screen when it was begun.
  const [{ total, digest, version, columns }] = useState(props.loaded);
  const { write } = useWrite(action);
  const form = useForm({ columnId: props.columnId, note: '' }, async (values) => {
    if (await write({ ...values, view, digest, rowCount: total, basedOn: version })) onClose();
  });
  const isTooMany = total > MAX_CELLS_AT_ONCE;
  return (
    <FormDialog
      title={words.title}
      action={`${words.verb} ${counted(total, 'cell')}`}
      disabled={isTooMany}
      onClose={onClose}
      form={form}
    >
      {isTooMany && (
        <Notice tone="warn">
          That can be done to at most {counted(MAX_CELLS_AT_ONCE, 'cell')} at once. Narrow the view, or make
          it a job.
        </Notice>
      )}
      <ColumnField label={words.column} columns={columns} {...form.field('columnId')} />
      <TextField
        label={words.note}
        hint={words.hint}
        autoFocus
        autoComplete="off"
        required={action === 'reportView'}
        pattern=".*\S.*"
        maxLength={MAX_NOTE_LENGTH}
        {...form.field('note')}
      />
    </FormDialog>
  );
}
