import { redirect } from 'next/navigation';
import { SignInForm } from '@/accounts/account-form';
import { isFirstRun } from '@/server/auth';
import { requestContext } from '@/server/context';

export const metadata = { title: 'Sign in' };

export default async function SignInPage() {
  if ((await requestContext()).actor) redirect('/');
  if (await isFirstRun()) redirect('/setup');
  return <SignInForm />;
}
