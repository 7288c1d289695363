import { Check, Copy } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { LINK_DAYS } from '@/server/password-rules';
import { Button } from '@/ui/button';
import { Dialog } from '@/ui/dialog';
import { TextField } from '@/ui/fields';
import { DialogForm } from '@/ui/form-dialog';
import { useChange } from '@/ui/use-change';

function Handover({ link, onClose }: { link: string; onClose: () => void }) {
  const [isCopied, setIsCopied] = useState(false);
  return (
    <>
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
    </>
  );
}

/** Asks what it needs to, and then shows the link in the same dialog, which keeps the focus. */
function LinkDialog(props: {
  title: string;
  name: string;
  request: { data?: { link: string } };
  onSubmit: () => Promise<unknown>;
  onClose: () => void;
  children: ReactNode;
}) {
  const { title, name, request, ...form } = props;
  return (
    <Dialog open title={request.data ? `Send this to ${name}` : title} onClose={form.onClose}>
      {request.data ? (
        <Handover link={request.data.link} onClose={form.onClose} />
      ) : (
        <DialogForm action="Make the link" {...form} />
      )}
    </Dialog>
  );
}

export function InviteDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [email, setEmail] = useState('');
  const invite = useChange('invitePerson');
  return (
    <LinkDialog
      title="Invite someone"
      name={name}
      request={invite}
      onSubmit={() => invite.mutateAsync({ name, email })}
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
    </LinkDialog>
  );
}

export function RenewLinkDialog(props: {
  person: { id: string; name: string; hasPassword: boolean };
  onClose: () => void;
}) {
  const { person, onClose } = props;
  const renew = useChange('renewLink');
  return (
    <LinkDialog
      title={person.hasPassword ? `Reset the password of ${person.name}?` : `Invite ${person.name} again?`}
      name={person.name}
      request={renew}
      onSubmit={() => renew.mutateAsync({ userId: person.id })}
      onClose={onClose}
    >
      <p className="text-muted">
        You get a link to pass on, and any earlier one stops working.
        {person.hasPassword && ' When it is used, the old password ends and they are signed out everywhere.'}
      </p>
    </LinkDialog>
  );
}
