export { EmailScreen as default } from '@/features/notices/mail/email-screen';

export const metadata = { title: 'Email' };
