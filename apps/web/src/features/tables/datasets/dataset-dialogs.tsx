import { useMutation } from '@tanstack/react-query';
import { useRouter } from 'next/navigation';
import { useState } from 'react';
import type { Output } from '@/server/calls';
import { call } from '@/ui/call';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';

interface Props {
  dataset: Output<'getDataset'>;
  onClose: () => void;
}

export function RenameDatasetDialog({ dataset, onClose }: Props) {
  const [name, setName] = useState(dataset.name);
  const rename = useChange('renameDataset', onClose);
  return (
    <FormDialog
      title="Rename the dataset"
      action="Rename"
      onSubmit={() => rename.mutateAsync({ datasetId: dataset.id, name })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="Its tables keep their names."
        required
        autoFocus
        maxLength={200}
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}

export function DeleteDatasetDialog({ dataset: { id, name, tables }, onClose }: Props) {
  const router = useRouter();
  const remove = useMutation({
    mutationFn: () => call('deleteDataset', { datasetId: id }),
    onSuccess: () => router.replace('/'),
  });
  return (
    <FormDialog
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
    </FormDialog>
  );
}
