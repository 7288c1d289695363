import { counted } from '@emend/text/words';
import { useState } from 'react';
import { useTableState } from '@/features/tables/table/table-context';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

export function FreezeDialog({ onClose }: { onClose: () => void }) {
  // What is frozen is what the dialog said, whatever others do while it is open.
  const [{ id: tableId, version, rowCount, counts, runId }] = useState(useTableState());
  const freeze = useChange('freezeRelease', onClose);
  const form = useForm({ name: '', note: '' }, (values) =>
    freeze.mutateAsync({ tableId, at: version, ...values }),
  );
  const unresolved = counts.flagged + counts.proposed;
  return (
    <FormDialog
      title="Freeze a release"
      action={freeze.isPending ? 'Freezing…' : 'Freeze'}
      form={form}
      onClose={onClose}
    >
      <p className="text-muted">
        This names version {version}, with its {counted(rowCount, 'row')}. You can go on working, but a
        release can never be changed, renamed or deleted.
      </p>
      {runId === null && (
        <Notice tone="warn">
          Emend has not finished looking for errors in this file. A release frozen now will say that it was
          not checked.
        </Notice>
      )}
      {unresolved > 0 && (
        <Notice tone="warn">
          {counted(unresolved, 'cell')} {unresolved === 1 ? 'is' : 'are'} still flagged or waiting for review.
          The release keeps a list of what is unresolved.
        </Notice>
      )}
      <TextField label="Name" autoFocus required maxLength={200} {...form.field('name')} />
      <TextField
        label="Note"
        hint="Optional: what it is for, or who gets it."
        maxLength={2000}
        {...form.field('note')}
      />
    </FormDialog>
  );
}
