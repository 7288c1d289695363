import { type Connection, KINDS } from '@emend/connectors/schema';
import { Check } from 'lucide-react';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { call } from '@/ui/call';
import { CodeField } from '@/ui/code-field';
import { AS_TYPED, Checkbox, optionsOf, SelectField, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Notice, Spinner } from '@/ui/states';
import { useAction } from '@/ui/use-action';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';
import { KIND_FIELDS } from './kind-fields';

export type Listed = Output<'listConnections'>['connections'][number];

const KIND_OPTIONS = Object.entries(KINDS).map(([value, { label }]) => ({ value, label }));
const TLS_OPTIONS = optionsOf<string>({
  verify: 'TLS, verified',
  unverified: 'TLS, any certificate',
  off: 'None',
});
const BLANKS = Object.values(KIND_FIELDS).flatMap((fields) => fields.map(({ name }) => [name, '']));

function initialValues(stored?: Listed): Record<string, string> {
  const settings = Object.entries(stored?.settings ?? {}).map(([name, value]) => [name, String(value)]);
  const common = { name: stored?.name ?? '', kind: 'postgres', tls: 'verify', ca: '' };
  return {
    ...common,
    secrets: stored?.hasSecrets ? 'kept' : 'new',
    ...Object.fromEntries([...BLANKS, ...settings]),
  };
}

/** A field that is left blank gets its default. */
function inputOf({ secrets, port, ...values }: Record<string, string>, stored?: Listed) {
  const filled = Object.fromEntries(Object.entries(values).filter(([, value]) => value !== ''));
  const settings = { ...filled, port: port ? Number(port) : undefined } as Connection;
  return { ...settings, name: values.name, connectionId: stored?.id, keepsSecrets: secrets === 'kept' };
}

export function ConnectionDialog({ stored, onClose }: { stored?: Listed; onClose: () => void }) {
  const save = useChange('saveConnection', onClose);
  const form = useForm(initialValues(stored), (values) => save.mutateAsync(inputOf(values, stored)));
  const input = inputOf(form.values, stored);
  const test = useAction({
    mutationFn: (tried: typeof input) => call('testConnection', tried),
    retry: false,
    meta: { showsRefusal: true },
  });
  const isTested = JSON.stringify(test.variables) === JSON.stringify(input);
  const { holds, secrets } = KINDS[input.kind];
  return (
    <FormDialog
      title={stored ? `Edit “${stored.name}”` : 'Add a connection'}
      action="Save"
      {...{ form, onClose }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Name" autoFocus required maxLength={200} {...form.field('name')} />
        <SelectField label="Kind" options={KIND_OPTIONS} disabled={Boolean(stored)} {...form.field('kind')} />
        {KIND_FIELDS[input.kind].map(({ name, isWide, ...words }) => (
          <TextField
            key={name}
            className={isWide ? 'sm:col-span-2' : undefined}
            {...AS_TYPED}
            {...words}
            {...(name === 'port' && { type: 'number', min: 1, max: 65_535 })}
            {...(secrets.some((secret) => secret === name) && {
              type: 'password',
              autoComplete: 'new-password',
              disabled: input.keepsSecrets,
              placeholder: input.keepsSecrets ? 'Stored' : undefined,
            })}
            {...form.field(name)}
          />
        ))}
        {holds === 'tables' && (
          <SelectField label="Encryption" options={TLS_OPTIONS} {...form.field('tls')} />
        )}
      </div>
      {stored?.hasSecrets && (
        <Checkbox
          label="Enter the secret again"
          hint="A stored secret goes only to the server that it was entered for."
          checked={!input.keepsSecrets}
          onChange={(isNew) => form.field('secrets').onChange(isNew ? 'new' : 'kept')}
        />
      )}
      <details open={Boolean(stored?.settings.ca)}>
        <summary className="cursor-pointer text-muted">A private certificate authority</summary>
        <CodeField className="mt-2" label="Its certificate, in PEM form" rows={4} {...form.field('ca')} />
      </details>
      <div className="flex items-center gap-3">
        <Button
          aria-busy={test.isPending}
          onClick={({ currentTarget }) => currentTarget.form?.reportValidity() && test.mutate(input)}
        >
          {test.isPending && <Spinner />}
          Test
        </Button>
        <p role="status" className="flex items-center gap-1.5 text-good">
          {isTested && test.isSuccess && (
            <>
              <Check aria-hidden="true" className="size-3.5" /> It works.
            </>
          )}
        </p>
      </div>
      {isTested && test.error && <Notice tone="bad">{test.error.message}</Notice>}
    </FormDialog>
  );
}
