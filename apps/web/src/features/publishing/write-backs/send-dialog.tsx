import { KINDS } from '@emend/connectors/schema';
import { sourceName, tableNamed } from '@/features/tables/sources/source-name';
import { useTableState } from '@/features/tables/table/table-context';
import type { Output } from '@/server/calls';
import { AS_TYPED, SelectField, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { RadioCards } from '@/ui/radio-cards';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

export function SendDialog(props: {
  release: { id: string; name: string };
  options: Output<'getSendOptions'>;
  onSent: (writeBackId: string) => void;
  onClose: () => void;
}) {
  const { release, onClose } = props;
  const { connections, source, obstacle } = props.options;
  const { id: tableId } = useTableState();
  const send = useChange('sendRelease', ({ writeBackId }) => props.onSent(writeBackId));
  const initial = { way: source ? 'source' : 'new', connectionId: connections[0].id, to: '' };
  const form = useForm(initial, ({ connectionId, to: name }) => {
    const made = isFile
      ? ({ kind: 'file', file: name } as const)
      : ({ kind: 'table', ...tableNamed(name) } as const);
    const to = isUpdate ? ({ kind: 'source' } as const) : { ...made, connectionId };
    return send.mutateAsync({ tableId, releaseId: release.id, to });
  });
  const isUpdate: boolean = form.values.way === 'source';
  const isFile: boolean = connections.some(
    ({ id, kind }) => id === form.values.connectionId && KINDS[kind].holds === 'files',
  );
  return (
    <FormDialog
      title={`Send “${release.name}”`}
      action={isUpdate ? 'Make a dry run' : 'Send'}
      {...{ form, onClose }}
    >
      {source ? (
        <RadioCards
          legend="Where to"
          options={[
            {
              value: 'source',
              title: 'Update the source',
              text: `Its repaired cells go into ${sourceName(source.target)}, in ${source.connection}. You see a dry run first.`,
            },
            { value: 'new', title: 'A new table or file', text: 'The whole release. Nothing is replaced.' },
          ]}
          {...form.field('way')}
        />
      ) : (
        <p className="text-muted">The whole release goes to a new table or file. {obstacle}</p>
      )}
      {!isUpdate && (
        <>
          <SelectField
            label="Connection"
            options={connections.map(({ id, name }) => ({ value: id, label: name }))}
            {...form.field('connectionId')}
          />
          <TextField
            label={isFile ? 'New file' : 'New table'}
            hint={
              isFile
                ? 'Its ending chooses the format: orders.csv, orders.parquet.'
                : 'Its name, or schema.name.'
            }
            required
            {...AS_TYPED}
            {...form.field('to')}
          />
        </>
      )}
    </FormDialog>
  );
}
