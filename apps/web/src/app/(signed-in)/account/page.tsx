export { AccountScreen as default } from '@/features/access/accounts/account-screen';

export const metadata = { title: 'Your account' };
