'use client';

import { type ComponentProps, useActionState, useState } from 'react';
import { Button } from '@/controls/button';
import { Notice } from '@/controls/states';
import { authClient } from './auth-client';
import { MIN_PASSWORD_LENGTH } from './password';

/** Controlled, because React empties an uncontrolled form after its action, even one that failed. */
function Field({ label, hint, ...input }: ComponentProps<'input'> & { label: string; hint?: string }) {
  const [value, setValue] = useState('');
  return (
    <div>
      <label className="block font-medium">
        {label}
        <input
          required
          className="field mt-1 font-normal"
          value={value}
          onChange={(event) => setValue(event.target.value)}
          {...input}
        />
      </label>
      {hint && <p className="mt-1 text-muted text-xs">{hint}</p>}
    </div>
  );
}

async function enter(isSetup: boolean, form: FormData): Promise<string | null> {
  const [name, email, password] = ['name', 'email', 'password'].map((key) => String(form.get(key)));
  try {
    const { error } = isSetup
      ? await authClient.signUp.email({ name: name.trim(), email, password })
      : await authClient.signIn.email({ email, password });
    if (error?.code === 'INVALID_ORIGIN')
      return 'Emend is not set up for this address. Set EMEND_URL to it and start again.';
    if (error) return error.message ?? 'That did not work. Please try again.';
  } catch {
    return 'Emend’s server cannot be reached.';
  }
  window.location.assign('/');
  return null;
}

export function AccountForm({ mode }: { mode: 'setup' | 'signIn' }) {
  const isSetup = mode === 'setup';
  const [problem, submit, isPending] = useActionState(
    (_: string | null, form: FormData) => enter(isSetup, form),
    null,
  );
  return (
    <form action={submit} className="mt-6 flex flex-col gap-4">
      <div>
        <h1 className="font-semibold text-xl">{isSetup ? 'Create the admin account' : 'Sign in'}</h1>
        {isSetup && (
          <p className="mt-1 text-muted">
            The first account runs this installation. After it, nobody can sign up.
          </p>
        )}
      </div>
      {isSetup && (
        <Field label="Name" name="name" autoComplete="name" maxLength={100} pattern=".*\S.*" autoFocus />
      )}
      <Field label="Email" name="email" type="email" autoComplete="email" autoFocus={!isSetup} />
      <Field
        label="Password"
        name="password"
        type="password"
        autoComplete={isSetup ? 'new-password' : 'current-password'}
        minLength={isSetup ? MIN_PASSWORD_LENGTH : undefined}
        hint={isSetup ? `At least ${MIN_PASSWORD_LENGTH} characters.` : undefined}
      />
      {problem && <Notice tone="bad">{problem}</Notice>}
      <Button look="primary" type="submit" disabled={isPending} className="mt-1">
        {isSetup ? 'Create account' : 'Sign in'}
      </Button>
    </form>
  );
}
