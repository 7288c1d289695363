'use client';

import { useState } from 'react';
import { signInHref } from '@/server/way-back';
import { Button } from '@/ui/button';
import { AS_TYPED, TextField } from '@/ui/fields';
import { Link } from '@/ui/link';
import { useForm } from '@/ui/use-form';
import { accepted, authClient, goOn } from './auth-client';
import { EntryForm } from './entry-form';

export const APP_CODE = {
  label: 'Code',
  inputMode: 'numeric',
  autoComplete: 'one-time-code',
  required: true,
} as const;

const BACKUP_CODE = { label: 'Backup code', autoComplete: 'off', required: true, ...AS_TYPED };

function Code({ next, isBackup }: { next: string; isBackup: boolean }) {
  const { verifyBackupCode, verifyTotp } = authClient.twoFactor;
  const form = useForm({ code: '' }, (values) =>
    accepted(isBackup ? verifyBackupCode(values) : verifyTotp(values)).then(() => goOn(next)),
  );
  return (
    <EntryForm
      title="Enter your code"
      text={
        isBackup
          ? 'Each backup code works once. If you have none left, an admin can reset your second factor.'
          : 'Open your authenticator app, and enter the six digits that it shows for Emend.'
      }
      action="Continue"
      form={form}
    >
      <TextField {...(isBackup ? BACKUP_CODE : APP_CODE)} autoFocus {...form.field('code')} />
    </EntryForm>
  );
}

/** The second step of signing in. */
export function CodeForm({ next }: { next: string }) {
  const [isBackup, setIsBackup] = useState(false);
  return (
    <>
      <Code key={String(isBackup)} {...{ next, isBackup }} />
      <div className="-ml-2 mt-3 flex items-center justify-between">
        <Button small look="quiet" onClick={() => setIsBackup(!isBackup)}>
          {isBackup ? 'Use your app' : 'Use a backup code'}
        </Button>
        <Link href={signInHref(next)} className="text-muted underline">
          Start again
        </Link>
      </div>
    </>
  );
}
