import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import { AccountForm } from '@/accounts/account-form';
import { isFirstRun } from '@/server/auth';

export const metadata = { title: 'Sign in' };

export default async function SignInPage() {
  await connection();
  if (await isFirstRun()) redirect('/setup');
  return <AccountForm mode="signIn" />;
}
