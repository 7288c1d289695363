import { redirect } from 'next/navigation';
import { SignInForm } from '@/features/access/accounts/account-form';
import { EntryNote } from '@/features/access/accounts/entry-form';
import { ProviderSignIn } from '@/features/access/accounts/provider-sign-in';
import { DemoSignIn } from '@/features/access/demo/demo-sign-in';
import { readDemo } from '@/features/access/demo/read-demo';
import { isFirstRun } from '@/server/auth';
import { requestContext } from '@/server/context';
import { explainProblem } from '@/server/sign-on/problems';
import { readSignOn } from '@/server/sign-on/settings';
import { wayBack } from '@/server/way-back';

export const metadata = { title: 'Sign in' };

export default async function SignInPage({ searchParams }: PageProps<'/sign-in'>) {
  const asked = await searchParams;
  const next = wayBack(asked.next);
  const { actor, mail } = await requestContext();
  if (actor) redirect(next);
  if (await isFirstRun()) redirect('/setup');
  const demo = await readDemo();
  if (demo) return <DemoSignIn {...{ demo, next }} />;
  const signOn = readSignOn();
  const provider = signOn.providerName && (
    <ProviderSignIn {...signOn} next={next} problem={explainProblem(asked.error)} />
  );
  if (!signOn.hasPasswords) return <EntryNote title="Sign in">{provider}</EntryNote>;
  return (
    <SignInForm next={next} canMail={Boolean(mail)}>
      {provider}
    </SignInForm>
  );
}
