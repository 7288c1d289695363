import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { useSignOn } from '@/features/access/accounts/sign-on';
import { LINK_DAYS } from '@/server/password-rules';
import { Button } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { ConfirmDialog, FormDialog } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';
import { useForm } from '@/ui/use-form';

type Made = { link: string; mailedTo: string | null };

function Handover({ link, mailedTo, onClose }: Made & { onClose: () => void }) {
  const [isCopied, setIsCopied] = useState(false);
  const { hasPasswords, providerName } = useSignOn();
  return (
    <>
      {hasPasswords ? (
        <p className="wrap-anywhere text-muted">
          {mailedTo
            ? `Emend is mailing it to ${mailedTo}, and you can copy it too.`
            : 'Emend has no mail server.'}{' '}
          Whoever opens the link sets the password, so pass it on privately. It works once, lasts {LINK_DAYS}{' '}
          days and is not shown again.
        </p>
      ) : (
        <p className="text-muted">
          They sign in here with {providerName}, which must know them by the same address.
        </p>
      )}
      <div className="flex gap-2">
        <TextField
          hideLabel
          label="Link"
          className="flex-1"
          readOnly
          autoFocus
          value={link}
          onChange={() => {}}
          onFocus={({ target }) => target.select()}
        />
        {/* Pages get the clipboard only on HTTPS and localhost. Elsewhere the link is selected, ready for Ctrl+C. */}
        {navigator.clipboard && (
          <Button
            look="primary"
            onClick={() => navigator.clipboard.writeText(link).then(() => setIsCopied(true))}
          >
            {isCopied ? <Check /> : <Copy />}
            {isCopied ? 'Copied' : 'Copy'}
          </Button>
        )}
        <Button onClick={onClose}>Done</Button>
      </div>
    </>
  );
}

const handover = (name: string, made: Made | undefined, onClose: () => void) =>
  made && {
    title: made.mailedTo ? `The link is on its way to ${name}` : `Send this to ${name}`,
    content: <Handover {...made} onClose={onClose} />,
  };

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const invite = useChange('invitePerson');
  const form = useForm({ name: '', email: '' }, invite.mutateAsync);
  const secret = handover(form.values.name, invite.data, onClose);
  return (
    <FormDialog title="Invite someone" action="Make the link" {...{ form, secret, onClose }}>
      <TextField
        label="Name"
        hint="As it will stand beside their work."
        required
        autoFocus
        maxLength={200}
        {...form.field('name')}
      />
      <TextField label="Email" hint="They sign in with it." type="email" required {...form.field('email')} />
    </FormDialog>
  );
}

export function RenewLinkDialog(props: {
  person: { id: string; name: string; hasPassword: boolean; hasIdentity: boolean };
  onClose: () => void;
}) {
  const { person, onClose } = props;
  const renew = useChange('renewLink');
  return (
    <ConfirmDialog
      title={
        person.hasPassword
          ? `Reset the password of ${person.name}?`
          : person.hasIdentity
            ? `Give ${person.name} a password?`
            : `Invite ${person.name} again?`
      }
      action="Make the link"
      secret={handover(person.name, renew.data, onClose)}
      onSubmit={() => renew.mutateAsync({ userId: person.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        You get a link to pass on, and any earlier one stops working.
        {person.hasPassword && ' When it is used, the old password ends and they are signed out everywhere.'}
      </p>
    </ConfirmDialog>
  );
}
