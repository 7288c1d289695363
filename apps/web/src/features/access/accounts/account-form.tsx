'use client';

import type { ReactNode } from 'react';
import { NEW_PASSWORD } from '@/server/password-rules';
import { TextField } from '@/ui/fields';
import { Link } from '@/ui/link';
import { useForm } from '@/ui/use-form';
import { accepted, authClient, goOn, goOnOrToCode } from './auth-client';
import { EntryForm } from './entry-form';

export const EMAIL = { label: 'Email', type: 'email', autoComplete: 'username', required: true };

const goIn = () => goOn('/');

export function SetupForm() {
  const form = useForm({ name: '', email: '', password: '' }, (values) =>
    accepted(authClient.signUp.email({ ...values, name: values.name.trim() })).then(goIn),
  );
  return (
    <EntryForm
      title="Create the admin account"
      text="The first account runs this installation. Everyone else joins by invitation."
      action="Create account"
      form={form}
    >
      <TextField
        label="Name"
        autoComplete="name"
        required
        maxLength={100}
        pattern=".*\S.*"
        autoFocus
        {...form.field('name')}
      />
      <TextField {...EMAIL} {...form.field('email')} />
      <TextField label="Password" {...NEW_PASSWORD} {...form.field('password')} />
    </EntryForm>
  );
}

const FORGOT = (
  <Link href="/forgot-password" className="self-center text-muted underline">
    Forgot your password?
  </Link>
);

/** `children` are the other ways in. */
export function SignInForm({
  next,
  canMail,
  children,
}: {
  next: string;
  canMail: boolean;
  children?: ReactNode;
}) {
  const form = useForm({ email: '', password: '' }, (values) =>
    accepted(authClient.signIn.email(values)).then((answer) => goOnOrToCode(answer, next)),
  );
  return (
    <EntryForm title="Sign in" action="Sign in" form={form} below={canMail && FORGOT}>
      {children}
      <TextField {...EMAIL} autoFocus {...form.field('email')} />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        hint={canMail ? undefined : 'Forgotten it? An admin can give you a link to set a new one.'}
        {...form.field('password')}
      />
    </EntryForm>
  );
}

/** Where a link from an admin leads, be it an invitation or a reset. */
export function ChoosePasswordForm(props: { token: string; name: string; email: string; isNew: boolean }) {
  const { token, name, email, isNew } = props;
  const form = useForm({ email, password: '' }, async ({ password }) => {
    await accepted(authClient.resetPassword({ token, newPassword: password }));
    // The link is spent by now, so should this fail, they go on to the sign-in page.
    await authClient.signIn.email({ email, password }).then(({ data }) => goOnOrToCode(data, '/'), goIn);
  });
  return (
    <EntryForm
      title={isNew ? `Welcome, ${name}` : 'Choose a new password'}
      text={isNew ? 'Choose a password to join your team.' : 'This signs you out everywhere else.'}
      action={isNew ? 'Join' : 'Set password'}
      form={form}
    >
      <TextField {...EMAIL} readOnly className="text-muted [&_label]:text-ink" {...form.field('email')} />
      <TextField label="Password" {...NEW_PASSWORD} autoFocus {...form.field('password')} />
    </EntryForm>
  );
}
