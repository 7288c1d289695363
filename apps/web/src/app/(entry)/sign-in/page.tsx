import { redirect } from 'next/navigation';
import { SignInForm } from '@/features/access/accounts/account-form';
import { DemoSignIn } from '@/features/access/demo/demo-sign-in';
import { readDemo } from '@/features/access/demo/read-demo';
import { isFirstRun } from '@/server/auth';
import { requestContext } from '@/server/context';

export const metadata = { title: 'Sign in' };

export default async function SignInPage() {
  if ((await requestContext()).actor) redirect('/');
  if (await isFirstRun()) redirect('/setup');
  const demo = await readDemo();
  return demo ? <DemoSignIn demo={demo} /> : <SignInForm />;
}
