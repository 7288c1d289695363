import { connection } from 'next/server';
import { ChoosePasswordForm } from '@/features/access/accounts/account-form';
import { EntryNote } from '@/features/access/accounts/entry-form';
import { holderOfToken } from '@/server/auth';
import { readSignOn } from '@/server/sign-on/settings';
import { LinkButton } from '@/ui/button';

export const metadata = { title: 'Choose a password' };

export default async function PasswordPage({ params }: PageProps<'/password/[token]'>) {
  await connection();
  const { token } = await params;
  const holder = await holderOfToken(token);
  if (holder) return <ChoosePasswordForm token={token} {...holder} />;
  return (
    <EntryNote
      title="This link no longer works"
      text={
        readSignOn().hasPasswords
          ? 'It has been used or replaced, or has expired. Ask an admin for a new one.'
          : 'Passwords are switched off here.'
      }
    >
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </EntryNote>
  );
}
