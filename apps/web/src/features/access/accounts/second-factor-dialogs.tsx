import { QRCodeSVG } from 'qrcode.react';
import { useState } from 'react';
import { toast } from 'sonner';
import { Button } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { FormDialog } from '@/ui/form-dialog';
import { Snippet } from '@/ui/snippet';
import { useForm } from '@/ui/use-form';
import { accepted, authClient } from './auth-client';
import { APP_CODE } from './code-form';
import { CURRENT_PASSWORD } from './password-dialog';

type Props = { onClose: () => void };

const showCodes = (codes: string[], onClose: () => void) => ({
  title: 'Keep your backup codes',
  content: (
    <>
      <p className="text-muted">
        Each one signs you in once if you lose your phone. Keep them somewhere else, as they are not shown
        again.
      </p>
      <Snippet label="Backup codes" text={codes.join('\n')} autoFocus />
      <Button look="primary" className="self-end" onClick={onClose}>
        I have kept them
      </Button>
    </>
  ),
});

function Scan({ uri }: { uri: string }) {
  return (
    <>
      <p className="text-muted">
        Scan this with an authenticator app, and enter the code that it shows. This signs you out everywhere
        else.
      </p>
      <QRCodeSVG
        value={uri}
        size={196}
        marginSize={4}
        title="QR code for your app"
        className="self-center rounded-md border"
      />
      <Snippet label="Or type this key into the app" text={new URL(uri).searchParams.get('secret') ?? ''} />
    </>
  );
}

/** Asks for the password, and then for a first code, which shows that the app has the key. */
export function SetUpDialog({ onClose }: Props) {
  const [made, setMade] = useState<{ totpURI: string; backupCodes: string[] }>();
  const [isOn, setIsOn] = useState(false);
  const form = useForm({ currentPassword: '', code: '' }, async ({ currentPassword: password, code }) => {
    if (made) return accepted(authClient.twoFactor.verifyTotp({ code })).then(() => setIsOn(true));
    const answer = await accepted(authClient.twoFactor.enable({ password }));
    if (answer.method === 'totp') setMade(answer);
  });
  return (
    <FormDialog
      title="Set up a second factor"
      action={made ? 'Turn on' : 'Continue'}
      secret={made && isOn ? showCodes(made.backupCodes, onClose) : undefined}
      {...{ form, onClose }}
    >
      {made && <Scan uri={made.totpURI} />}
      {made && <TextField {...APP_CODE} autoFocus {...form.field('code')} />}
      {!made && <TextField {...CURRENT_PASSWORD} {...form.field('currentPassword')} />}
    </FormDialog>
  );
}

export function NewCodesDialog({ onClose }: Props) {
  const [codes, setCodes] = useState<string[]>();
  const form = useForm({ currentPassword: '' }, async ({ currentPassword: password }) =>
    setCodes((await accepted(authClient.twoFactor.generateBackupCodes({ password }))).backupCodes),
  );
  return (
    <FormDialog
      title="Make new backup codes"
      action="Make codes"
      secret={codes && showCodes(codes, onClose)}
      {...{ form, onClose }}
    >
      <p className="text-muted">Your old ones stop working.</p>
      <TextField {...CURRENT_PASSWORD} {...form.field('currentPassword')} />
    </FormDialog>
  );
}

export function TurnOffDialog({ onClose }: Props) {
  const form = useForm({ currentPassword: '' }, async ({ currentPassword: password }) => {
    await accepted(authClient.twoFactor.disable({ password }));
    toast('Your second factor is off');
    onClose();
  });
  return (
    <FormDialog title="Turn off your second factor?" action="Turn off" isDangerous {...{ form, onClose }}>
      <p className="text-muted">Your password alone will sign you in.</p>
      <TextField {...CURRENT_PASSWORD} {...form.field('currentPassword')} />
    </FormDialog>
  );
}
