'use client';

import { useState } from 'react';
import { LinkButton } from '@/ui/button';
import { TextField } from '@/ui/fields';
import { useForm } from '@/ui/use-form';
import { EMAIL } from './account-form';
import { accepted } from './auth-client';
import { EntryForm } from './entry-form';

async function askForLink(email: string) {
  const response = await fetch('/internal/forgot-password', { method: 'POST', body: email });
  return { error: await response.json() };
}

export function ForgotPasswordForm() {
  const [isSent, setIsSent] = useState(false);
  const form = useForm({ email: '' }, ({ email }) => accepted(askForLink(email)).then(() => setIsSent(true)));
  return (
    <>
      {isSent ? (
        <div role="status" className="mt-6 mb-3">
          <h1 className="font-semibold text-xl">Check your mail</h1>
          <p className="wrap-anywhere mt-1 text-muted">
            If {form.values.email} signs in here with a password, a link is on its way. It works once, for an
            hour.
          </p>
        </div>
      ) : (
        <EntryForm
          title="Forgot your password?"
          text="Emend will mail you a link to choose a new one."
          action="Mail me a link"
          form={form}
        >
          <TextField {...EMAIL} autoFocus {...form.field('email')} />
        </EntryForm>
      )}
      <LinkButton href="/sign-in" look={isSent ? 'plain' : 'quiet'} className="mt-2 w-full">
        Back to sign-in
      </LinkButton>
    </>
  );
}
