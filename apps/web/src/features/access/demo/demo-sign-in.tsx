'use client';

import { useState } from 'react';
import { SignInForm } from '@/features/access/accounts/account-form';
import { Button } from '@/ui/button';
import { Persona, useBecome } from './persona';
import type { Demo } from './read-demo';

export function DemoSignIn({ demo, next }: { demo: Demo; next: string }) {
  const become = useBecome(demo, next);
  // For people whom a visitor has invited, or whose password they have changed.
  const [wantsForm, setWantsForm] = useState(false);
  return (
    <div className="flex flex-col gap-4">
      {wantsForm ? (
        <SignInForm next={next} canMail={false} />
      ) : (
        <>
          <div className="mt-6">
            <h1 className="font-semibold text-xl">Who will you be?</h1>
            <p className="mt-1 text-muted">You can switch person at any time.</p>
          </div>
          <div className="flex flex-col gap-1.5">
            {demo.people.map((person) => (
              <Button
                key={person.id}
                disabled={become.isPending || become.isSuccess}
                onClick={() => become.mutate(person)}
              >
                <Persona {...person} />
              </Button>
            ))}
          </div>
        </>
      )}
      <Button small look="quiet" onClick={() => setWantsForm(!wantsForm)}>
        {wantsForm ? 'Choose an invented person' : 'Sign in with a password'}
      </Button>
    </div>
  );
}
