import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { LINK_DAYS } from '@/accounts/password';
import { Button } from '@/controls/button';
import { Dialog } from '@/controls/dialog';
import { TextField } from '@/controls/fields';
import { FormDialog } from '@/controls/form-dialog';
import { useChange } from '@/controls/use-change';

function LinkDialog({ name, link, onClose }: { name: string; link: string; onClose: () => void }) {
  const [isCopied, setIsCopied] = useState(false);
  return (
    <Dialog open title={`Send this to ${name}`} onClose={onClose}>
      <p className="text-muted">
        Emend sends no email. Whoever opens the link sets the password, so pass it on privately. It works
        once, lasts {LINK_DAYS} days and is not shown again.
      </p>
      <div className="mt-4 flex gap-2">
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
    </Dialog>
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [email, setEmail] = useState('');
  const invite = useChange('invitePerson');
  if (invite.data) return <LinkDialog name={name} link={invite.data.link} onClose={onClose} />;
  return (
    <FormDialog
      title="Invite someone"
      action="Make the link"
      disabled={invite.isPending}
      onSubmit={() => invite.mutate({ name, email })}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="As it will stand beside their work."
        required
        autoFocus
        maxLength={200}
        value={name}
        onChange={setName}
      />
      <TextField
        label="Email"
        hint="They sign in with it."
        type="email"
        required
        value={email}
        onChange={setEmail}
      />
    </FormDialog>
  );
}

export function RenewLinkDialog(props: {
  person: { id: string; name: string; hasPassword: boolean };
  onClose: () => void;
}) {
  const { person, onClose } = props;
  const renew = useChange('renewLink');
  if (renew.data) return <LinkDialog name={person.name} link={renew.data.link} onClose={onClose} />;
  return (
    <FormDialog
      title={person.hasPassword ? `Reset the password of ${person.name}?` : `Invite ${person.name} again?`}
      action="Make the link"
      disabled={renew.isPending}
      onSubmit={() => renew.mutate({ userId: person.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        You get a link to pass on, and any earlier one stops working.
        {person.hasPassword && ' When it is used, the old password ends and they are signed out everywhere.'}
      </p>
    </FormDialog>
  );
}
