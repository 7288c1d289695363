import { headers } from 'next/headers';
import { redirect } from 'next/navigation';
import { ActorProvider } from '@/features/access/accounts/actor';
import { SignOnProvider } from '@/features/access/accounts/sign-on';
import { requestContext } from '@/server/context';
import { readSignOn } from '@/server/sign-on/settings';
import { PAGE_HEADER, signInHref } from '@/server/way-back';
import { LongWork } from '@/ui/long-work';

export default async function SignedInLayout({ children }: LayoutProps<'/'>) {
  const { actor } = await requestContext();
  if (!actor) redirect(signInHref((await headers()).get(PAGE_HEADER) ?? '/'));
  return (
    <ActorProvider actor={actor}>
      <SignOnProvider signOn={readSignOn()}>{children}</SignOnProvider>
      <LongWork />
    </ActorProvider>
  );
}
