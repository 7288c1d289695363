import { redirect } from 'next/navigation';
import { ForgotPasswordForm } from '@/features/access/accounts/forgot-password-form';
import { requestContext } from '@/server/context';
import { readSignOn } from '@/server/sign-on/settings';

export const metadata = { title: 'Forgot your password?' };

export default async function ForgotPasswordPage() {
  if (!(await requestContext()).mail || !readSignOn().hasPasswords) redirect('/sign-in');
  return <ForgotPasswordForm />;
}
