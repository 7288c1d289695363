import { percent } from '@emend/text/words';
import { useQuery, useQueryClient } from '@tanstack/react-query';
import { RefreshCw } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { sourceName } from '@/features/tables/sources/source-name';
import { useSourceFields } from '@/features/tables/sources/use-source-fields';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { FOLLOW_MS, query } from '@/ui/call';
import { DialogButton } from '@/ui/dialog-button';
import { FormDialog } from '@/ui/form-dialog';
import { Section } from '@/ui/page';
import { Notice, Spinner } from '@/ui/states';
import { Time } from '@/ui/time';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

type Status = Output<'getTableSource'>;

function SourceDialog({ status, onClose }: { status: Status; onClose: () => void }) {
  const { id: tableId } = useTableState();
  const save = useChange('setTableSource', onClose);
  const { fields, from } = useSourceFields(status.connections, status.datasetId, status.source);
  const form = useForm({}, () => save.mutateAsync({ tableId, from }));
  return (
    <FormDialog title="This table’s source" action="Save" {...{ form, onClose }}>
      {fields}
      {status.source && (
        <Button className="self-start" onClick={() => save.mutate({ tableId, from: null })}>
          Have no source
        </Button>
      )}
    </FormDialog>
  );
}

function Columns({ shape }: { shape: NonNullable<NonNullable<Status['source']>['shape']> }) {
  return (
    <details>
      <summary className="cursor-pointer text-muted">Its columns, as they were last read</summary>
      <ul className="wrap-anywhere mt-2 grid gap-x-6 gap-y-1 sm:grid-cols-2 lg:grid-cols-3">
        {shape.columns.map(({ name, type, isNullable }) => (
          <li key={name}>
            {name}{' '}
            <span className="text-muted">
              {type}
              {shape.key.includes(name) ? ', key' : isNullable ? '' : ', not null'}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

/** Shown once the dataset has a connection. The children are shown if the table has a source. */
export function SourceCard({ children }: { children?: ReactNode }) {
  const { id: tableId, loadStamp } = useTableState();
  const client = useQueryClient();
  const { data: status } = useQuery({
    ...query('getTableSource', { tableId }, loadStamp),
    placeholderData: (last) => last,
    refetchInterval: ({ state }) => (state.data?.run?.isActive ? 500 : FOLLOW_MS),
  });
  const refresh = useChange('refreshTable');
  const loadedBy = status?.run?.state === 'succeeded' && status.run.id;
  useEffect(() => {
    if (loadedBy) void client.invalidateQueries({ queryKey: ['getTable'] });
  }, [client, loadedBy]);
  if (!status || (!status.source && status.connections.length === 0)) return null;
  const { source, run } = status;
  const isBusy = refresh.isPending || Boolean(run?.isActive);
  const actions = (
    <>
      {status.connections.length > 0 && (
        <DialogButton dialog={(close) => <SourceDialog status={status} onClose={close} />}>
          {source ? 'Change' : 'Choose a source'}
        </DialogButton>
      )}
      {source && (
        <Button disabled={isBusy} onClick={() => refresh.mutate({ tableId })}>
          {isBusy ? <Spinner /> : <RefreshCw />}
          {isBusy
            ? `Refreshing${run?.isActive && run.progress > 0 ? `, ${percent(run.progress)}` : '…'}`
            : 'Refresh'}
        </Button>
      )}
    </>
  );
  const text = source
    ? `Read from ${sourceName(source.source)}, in ${source.connection}.`
    : 'With a source in a database or a bucket, this table can fetch its own next file.';
  return (
    <Section title="Source" {...{ text, actions }}>
      {source && run?.error && (
        <Notice tone="bad">
          The refresh of <Time at={run.at} /> loaded nothing. {run.error}
        </Notice>
      )}
      {source?.shape && <Columns shape={source.shape} />}
      {source && children}
    </Section>
  );
}
