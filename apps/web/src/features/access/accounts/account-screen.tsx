'use client';

import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Button } from '@/ui/button';
import { query } from '@/ui/call';
import { Page, Section } from '@/ui/page';
import { Pending } from '@/ui/states';
import { PasswordDialog } from './password-dialog';
import { NewCodesDialog, SetUpDialog, TurnOffDialog } from './second-factor-dialogs';
import { useSignOn } from './sign-on';
import { TopBar } from './top-bar';

const DIALOGS = {
  password: PasswordDialog,
  setUp: SetUpDialog,
  codes: NewCodesDialog,
  turnOff: TurnOffDialog,
};

function Account() {
  const { providerName, hasPasswords } = useSignOn();
  const account = useQuery(query('getAccount', {}));
  const [shown, setShown] = useState<keyof typeof DIALOGS>();
  if (!account.data) return <Pending of={account} />;
  const { email, hasIdentity, hasSecondFactor } = account.data;
  const usesPassword = hasPasswords && account.data.hasPassword;
  const Shown = shown && DIALOGS[shown];
  function close() {
    setShown(undefined);
    void account.refetch();
  }
  return (
    <Page title="Your account" text={`You sign in as ${email}. An admin can change that, and your name.`}>
      {providerName && (
        <Section
          title="Single sign-on"
          text={
            hasIdentity
              ? `You can sign in with ${providerName}.`
              : `You have not used ${providerName} here yet. It lets you in if it knows you by the same address.`
          }
        />
      )}
      {usesPassword && (
        <Section title="Password" text="Changing it signs you out everywhere else.">
          <Button className="self-start" onClick={() => setShown('password')}>
            Change password…
          </Button>
        </Section>
      )}
      <Section
        title="Second factor"
        text={
          hasSecondFactor
            ? `On. Each sign-in asks for a code from your authenticator app.${usesPassword ? '' : ' An admin can turn it off.'}`
            : usesPassword
              ? 'Off. With a code from an app on your phone, a stolen password is not enough to sign in as you.'
              : 'You use no password here, so set one up with your sign-on provider.'
        }
      >
        {usesPassword && (
          <div className="flex flex-wrap gap-2">
            {/* One button in both states, so that the focus can come back to it. */}
            <Button
              look={hasSecondFactor ? 'plain' : 'primary'}
              onClick={() => setShown(hasSecondFactor ? 'turnOff' : 'setUp')}
            >
              {hasSecondFactor ? 'Turn off…' : 'Set up…'}
            </Button>
            {hasSecondFactor && <Button onClick={() => setShown('codes')}>New backup codes…</Button>}
          </div>
        )}
      </Section>
      {Shown && <Shown onClose={close} />}
    </Page>
  );
}

export function AccountScreen() {
  return (
    <>
      <TopBar />
      <main className="flex min-h-0 flex-1">
        <Account />
      </main>
    </>
  );
}
