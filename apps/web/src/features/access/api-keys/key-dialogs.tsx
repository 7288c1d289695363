import { Button } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

const NewKey = ({ text, onClose }: { text: string; onClose: () => void }) => (
  <>
    <Notice tone="warn">It is not shown again. Whoever has it can work on your datasets as you.</Notice>
    <Snippet autoFocus label="Key" text={text} />
    <Snippet
      label="Try it"
      text={`curl ${window.location.origin}/api/v1/datasets \\\n-H "Authorization: Bearer ${text}"`}
    />
    <Button look="primary" className="self-end" onClick={onClose}>
      Done
    </Button>
  </>
);

export function NewKeyDialog({ onClose }: { onClose: () => void }) {
  const { data: made, mutateAsync: create } = useChange('createApiKey');
  const form = useForm({ name: '' }, create);
  const secret = made && { title: 'Copy your key', content: <NewKey text={made.key} onClose={onClose} /> };
  return (
    <FormDialog title="New API key" action="Make the key" {...{ form, secret, onClose }}>
      <TextField
        label="Name"
        hint="Say what will use it, so that you know what stops if you revoke it."
        placeholder="Nightly load"
        required
        autoFocus
        maxLength={200}
        {...form.field('name')}
      />
    </FormDialog>
  );
}

export function RevokeKeyDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  const revoke = useChange('revokeApiKey', onClose);
  return (
    <ConfirmDialog
      title={`Revoke “${name}”?`}
      action="Revoke"
      isDangerous
      onSubmit={() => revoke.mutateAsync({ keyId: id })}
      onClose={onClose}
    >
      <p className="text-muted">
        Whatever uses this key is shut out at once, for good. All that it did stays in the history, under your
        name.
      </p>
    </ConfirmDialog>
  );
}
