import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import { SetupForm } from '@/features/access/accounts/account-form';
import { EntryNote } from '@/features/access/accounts/entry-form';
import { isFirstRun } from '@/server/auth';
import { readSignOn } from '@/server/sign-on/settings';

export const metadata = { title: 'Set up' };

export default async function SetupPage() {
  await connection();
  if (!(await isFirstRun())) redirect('/sign-in');
  if (readSignOn().hasPasswords) return <SetupForm />;
  return (
    <EntryNote
      title="This installation has no admin yet"
      text="The first admin is made with a password. Start Emend without EMEND_PASSWORDS=off, create the account here, and then switch passwords off."
    />
  );
}
