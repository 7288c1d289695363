'use client';

import { useState } from 'react';
import { NEW_PASSWORD } from '@/server/password-rules';
import { TextField } from '@/ui/fields';
import { authClient, problemWith } from './auth-client';
import { EntryForm } from './entry-form';

const EMAIL = { label: 'Email', name: 'email', type: 'email', autoComplete: 'username', required: true };

export function SetupForm() {
  const [name, setName] = useState('');
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  return (
    <EntryForm
      title="Create the admin account"
      text="The first account runs this installation. Everyone else joins by invitation."
      action="Create account"
      enter={() => problemWith(authClient.signUp.email({ name: name.trim(), email, password }))}
    >
      <TextField
        label="Name"
        autoComplete="name"
        required
        maxLength={100}
        pattern=".*\S.*"
        autoFocus
        value={name}
        onChange={setName}
      />
      <TextField {...EMAIL} value={email} onChange={setEmail} />
      <TextField label="Password" {...NEW_PASSWORD} value={password} onChange={setPassword} />
    </EntryForm>
  );
}

export function SignInForm() {
  const [email, setEmail] = useState('');
  const [password, setPassword] = useState('');
  return (
    <EntryForm
      title="Sign in"
      action="Sign in"
      enter={() => problemWith(authClient.signIn.email({ email, password }))}
    >
      <TextField {...EMAIL} autoFocus value={email} onChange={setEmail} />
      <TextField
        label="Password"
        type="password"
        autoComplete="current-password"
        required
        hint="Forgotten it? An admin can give you a link to set a new one."
        value={password}
        onChange={setPassword}
      />
    </EntryForm>
  );
}

/** Where a link from an admin leads, be it an invitation or a reset. */
export function ChoosePasswordForm(props: { token: string; name: string; email: string; isNew: boolean }) {
  const { token, name, email, isNew } = props;
  const [password, setPassword] = useState('');
  async function enter() {
    const problem = await problemWith(authClient.resetPassword({ token, newPassword: password }));
    // The link is spent by now, so should this fail, they go on to the sign-in page.
    if (!problem) await problemWith(authClient.signIn.email({ email, password }));
    return problem;
  }
  return (
    <EntryForm
      title={isNew ? `Welcome, ${name}` : 'Choose a new password'}
      text={isNew ? 'Choose a password to join your team.' : 'This signs you out everywhere else.'}
      action={isNew ? 'Join' : 'Set password'}
      enter={enter}
    >
      <TextField
        {...EMAIL}
        readOnly
        className="text-muted [&_label]:text-ink"
        value={email}
        onChange={() => {}}
      />
      <TextField label="Password" {...NEW_PASSWORD} autoFocus value={password} onChange={setPassword} />
    </EntryForm>
  );
}
