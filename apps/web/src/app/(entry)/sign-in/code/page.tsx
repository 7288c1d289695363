import { redirect } from 'next/navigation';
import { CodeForm } from '@/features/access/accounts/code-form';
import { requestContext } from '@/server/context';
import { wayBack } from '@/server/way-back';

export const metadata = { title: 'Enter your code' };

export default async function CodePage({ searchParams }: PageProps<'/sign-in/code'>) {
  const next = wayBack((await searchParams).next);
  if ((await requestContext()).actor) redirect(next);
  return <CodeForm next={next} />;
}
