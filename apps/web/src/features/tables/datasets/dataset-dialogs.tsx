import { useRouter } from 'next/navigation';
import type { Output } from '@/server/calls';
import { call } from '@/ui/call';
import { TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { useAction } from '@/ui/use-action';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

interface Props {
  dataset: Output<'getDataset'>;
  onClose: () => void;
}

export function RenameDatasetDialog({ dataset, onClose }: Props) {
  const rename = useChange('renameDataset', onClose);
  const form = useForm({ name: dataset.name }, ({ name }) =>
    rename.mutateAsync({ datasetId: dataset.id, name }),
  );
  return (
    <FormDialog title="Rename the dataset" action="Rename" form={form} onClose={onClose}>
      <TextField
        label="Name"
        hint="Its tables keep their names."
        required
        autoFocus
        maxLength={200}
        {...form.field('name')}
      />
    </FormDialog>
  );
}

export function DeleteDatasetDialog({ dataset: { id, name, tables }, onClose }: Props) {
  const router = useRouter();
  const remove = useAction({
    mutationFn: () => call('deleteDataset', { datasetId: id }),
    onSuccess: () => router.replace('/'),
  });
  return (
    <ConfirmDialog
      title={`Delete “${name}”?`}
      action="Delete dataset"
      isDangerous
      disabled={remove.isSuccess}
      onSubmit={() => remove.mutateAsync()}
      onClose={onClose}
    >
      <p className="wrap-anywhere text-muted">
        {tables.length > 1
          ? `All ${tables.length} of its tables (${tables.map((table) => table.name).join(', ')}) go with it, and their files,`
          : 'Its table goes with it, and the file,'}{' '}
        labels, repairs, jobs and history. This cannot be undone.
      </p>
    </ConfirmDialog>
  );
}
