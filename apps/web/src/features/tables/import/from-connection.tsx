import { useQuery } from '@tanstack/react-query';
import { Cable } from 'lucide-react';
import { sourceName } from '@/features/tables/sources/source-name';
import { type Granted, useSourceFields } from '@/features/tables/sources/use-source-fields';
import type { Input } from '@/server/calls';
import { call, query } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { ProgressBar } from '@/ui/progress-bar';
import { Notice } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { useForm } from '@/ui/use-form';
import { useImportRun } from './use-import-run';

function ImportDialog(props: { connections: Granted; datasetId?: string; onClose: () => void }) {
  const { datasetId } = props;
  const { fields, from } = useSourceFields(props.connections, datasetId);
  const start = useAction({
    mutationFn: (input: Input<'importFromConnection'>) => call('importFromConnection', input),
    retry: false,
  });
  const { run, isImporting } = useImportRun(start.data?.runId);
  const cancel = useAction({ mutationFn: (runId: string) => call('cancelRun', { runId }) });
  const { source } = from;
  const suggested =
    'table' in source
      ? source.table
      : 'file' in source
        ? sourceName(source).replace(/^.*\/|\.\w+$/g, '')
        : '';
  const form = useForm({ name: '' }, ({ name }) =>
    start.mutateAsync({ ...from, datasetId, name: name || suggested }),
  );
  const isSameSource = JSON.stringify(start.variables?.source) === JSON.stringify(source);
  function close() {
    if (start.data && isImporting) cancel.mutate(start.data.runId);
    props.onClose();
  }
  return (
    <FormDialog
      title="Import from a connection"
      action="Import"
      disabled={isImporting}
      form={form}
      onClose={close}
    >
      {fields}
      <TextField
        label="Name in Emend"
        placeholder={suggested}
        required={!suggested}
        maxLength={200}
        {...form.field('name')}
      />
      {isImporting && (
        <div>
          <p className="mb-1 text-muted">{run?.stage ?? 'Waiting for a worker'}…</p>
          <ProgressBar label="Import" fraction={run?.progress ?? 0} />
        </div>
      )}
      {run?.error && isSameSource && <Notice tone="bad">{run.error}</Notice>}
    </FormDialog>
  );
}

/** Nothing, until there is a connection to read from. */
export function FromConnection({ datasetId }: { datasetId?: string }) {
  const { data: connections } = useQuery(query('listGranted', { datasetId }));
  if (!connections?.length) return null;
  return (
    <DialogButton dialog={(close) => <ImportDialog {...{ connections, datasetId }} onClose={close} />}>
      <Cable />
      From a connection
    </DialogButton>
  );
}
