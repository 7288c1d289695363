import { redirect } from 'next/navigation';
import { ActorProvider } from '@/features/access/accounts/actor';
import { requestContext } from '@/server/context';

export default async function SignedInLayout({ children }: LayoutProps<'/'>) {
  const { actor } = await requestContext();
  if (!actor) redirect('/sign-in');
  return <ActorProvider actor={actor}>{children}</ActorProvider>;
}
