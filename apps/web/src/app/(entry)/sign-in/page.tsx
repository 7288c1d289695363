import { redirect } from 'next/navigation';
import { SignInForm } from '@/features/access/accounts/account-form';
import { DemoSignIn } from '@/features/access/demo/demo-sign-in';
import { readDemo } from '@/features/access/demo/read-demo';
import { isFirstRun } from '@/server/auth';
import { requestContext } from '@/server/context';
import { wayBack } from '@/server/way-back';

export const metadata = { title: 'Sign in' };

export default async function SignInPage({ searchParams }: PageProps<'/sign-in'>) {
  const next = wayBack((await searchParams).next);
  const { actor, mail } = await requestContext();
  if (actor) redirect(next);
  if (await isFirstRun()) redirect('/setup');
  const demo = await readDemo();
  return demo ? <DemoSignIn {...{ demo, next }} /> : <SignInForm next={next} canMail={Boolean(mail)} />;
}
