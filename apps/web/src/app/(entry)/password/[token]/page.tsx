import { connection } from 'next/server';
import { ChoosePasswordForm } from '@/features/access/accounts/account-form';
import { holderOfToken } from '@/server/auth';
import { LinkButton } from '@/ui/button';

export const metadata = { title: 'Choose a password' };

export default async function PasswordPage({ params }: PageProps<'/password/[token]'>) {
  await connection();
  const { token } = await params;
  const holder = await holderOfToken(token);
  if (holder) return <ChoosePasswordForm token={token} {...holder} />;
  return (
    <div className="mt-6 flex flex-col">
      <h1 className="font-semibold text-xl">This link no longer works</h1>
      <p className="mt-1 mb-5 text-muted">
        It has been used or replaced, or has expired. Ask an admin for a new one.
      </p>
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </div>
  );
}
