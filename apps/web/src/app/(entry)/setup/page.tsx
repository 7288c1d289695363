import { redirect } from 'next/navigation';
import { connection } from 'next/server';
import { SetupForm } from '@/features/access/accounts/account-form';
import { isFirstRun } from '@/server/auth';

export const metadata = { title: 'Set up' };

export default async function SetupPage() {
  await connection();
  if (!(await isFirstRun())) redirect('/sign-in');
  return <SetupForm />;
}
