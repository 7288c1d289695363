import { useState } from 'react';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { TextField } from '@/ui/fields';
import { DialogForm, FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';

/** Asks for a name, and then shows the key in the same dialog, which keeps the focus. */
export function NewKeyDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const create = useChange('createApiKey');
  const key = create.data?.key;
  return (
    <Dialog open title={key ? 'Copy your key' : 'New API key'} onClose={onClose}>
      {key ? (
        <div className="flex flex-col gap-4">
          <Notice tone="warn">It is not shown again. Whoever has it can work on your datasets as you.</Notice>
          <Snippet autoFocus label="Key" text={key} />
          <Snippet
            label="Try it"
            text={`curl ${window.location.origin}/api/v1/datasets \\\n-H "Authorization: Bearer ${key}"`}
          />
          <Button look="primary" className="self-end" onClick={onClose}>
            Done
          </Button>
        </div>
      ) : (
        <DialogForm action="Make the key" onSubmit={() => create.mutateAsync({ name })} onClose={onClose}>
          <TextField
            label="Name"
            hint="Say what will use it, so that you know what stops if you revoke it."
            placeholder="Nightly load"
            required
            autoFocus
            maxLength={200}
            value={name}
            onChange={setName}
          />
        </DialogForm>
      )}
    </Dialog>
  );
}

export function RevokeKeyDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  const revoke = useChange('revokeApiKey', onClose);
  return (
    <FormDialog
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
    </FormDialog>
  );
}
