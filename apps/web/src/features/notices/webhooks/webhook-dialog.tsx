import { WEBHOOK_EVENTS, WEBHOOK_FORMS } from '@emend/core/webhooks';
import { useActor } from '@/features/access/accounts/actor';
import { useDataset } from '@/features/tables/datasets/dataset-shell';
import type { Output } from '@/server/calls';
import { Button } from '@/ui/button';
import { AS_TYPED, Checkbox, Checklist, optionsOf, SelectField, TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { Notice } from '@/ui/states';
import { useChange } from '@/ui/use-change';
import { FormProblem, useForm } from '@/ui/use-form';

export type Webhook = Output<'listWebhooks'>['webhooks'][number];

const FRESH: Omit<Webhook, 'id' | 'origin'> = {
  name: '',
  form: 'standard',
  kinds: ['load.held', 'run.failed', 'release.published', 'writeback.failed'],
  mayBePrivate: false,
};

const WHERE_FROM = {
  standard: 'Emend posts to it, signed in the Standard Webhooks form.',
  slack: 'From “Incoming Webhooks” in your Slack app. It is kept secret.',
  teams: 'From a Teams workflow that starts on a webhook request. It is kept secret.',
};

const Secret = ({ text, onClose }: { text: string; onClose: () => void }) => (
  <>
    <Notice tone="warn">It is not shown again. The receiver checks each message’s signature with it.</Notice>
    <Snippet autoFocus label="Secret" text={text} />
    <Button look="primary" className="self-end" onClick={onClose}>
      Done
    </Button>
  </>
);

export function WebhookDialog({ webhook, onClose }: { webhook?: Webhook; onClose: () => void }) {
  const [{ id: datasetId }, { isAdmin }] = [useDataset(), useActor()];
  const save = useChange('saveWebhook', ({ secret }) => secret ?? onClose());
  const form = useForm({ ...(webhook ?? FRESH), url: '' }, ({ name, form, kinds, url, mayBePrivate }) => {
    if (kinds.length === 0) throw new FormProblem('Choose at least one event.');
    const address = { url: url || undefined, mayBePrivate: mayBePrivate && (isAdmin || !url) };
    return save.mutateAsync({ datasetId, webhookId: webhook?.id, name, form, kinds, ...address });
  });
  const secret = save.data?.secret
    ? { title: 'Copy the signing secret', content: <Secret text={save.data.secret} onClose={onClose} /> }
    : undefined;
  return (
    <FormDialog
      title={webhook ? `Change “${webhook.name}”` : 'New webhook'}
      action={webhook ? 'Save' : 'Add the webhook'}
      {...{ form, secret, onClose }}
    >
      <div className="grid gap-4 sm:grid-cols-2">
        <TextField label="Name" required autoFocus maxLength={200} {...form.field('name')} />
        <SelectField
          label="Form"
          options={optionsOf(WEBHOOK_FORMS)}
          disabled={Boolean(webhook)}
          {...form.field('form')}
        />
      </div>
      <TextField
        label="Address"
        type="url"
        autoComplete="off"
        required={!webhook}
        placeholder={webhook ? `${webhook.origin}/…` : 'https://'}
        hint={webhook ? 'Leave it empty to keep the address that it has.' : WHERE_FROM[form.values.form]}
        {...AS_TYPED}
        {...form.field('url')}
      />
      <Checkbox
        label="Allow a private or unencrypted address"
        hint="For a receiver on your own network. Only an admin of the installation can allow it."
        disabled={!isAdmin}
        {...form.box('mayBePrivate')}
      />
      <Checklist
        legend="Send when"
        className="sm:grid-cols-2"
        options={optionsOf(WEBHOOK_EVENTS)}
        {...form.field('kinds')}
      />
    </FormDialog>
  );
}
